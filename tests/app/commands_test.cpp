#include <nlohmann/json.hpp>

#include "engine/formats/npy.h"
#include "engine/render/views.h"
#include "engine/support/files.h"
#include "tests/app/user.h"
#include "tests/render/rig.h"

namespace gnomon::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

/// The middle of the picture shows the floor at -3,0,0, which lies under the roof.
const std::string yard_view = "'my yard.obj' --eye -3,1,0 --target -3,0,0 --up 0,0,-1 --zenith 0,1,0 ";

class Commands : public User {
protected:
    Commands() {
        folder.write(
            "my yard.obj",
            "o floor\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 1 2\nf 1 2 3\no roof\nv -4 2 1\nv -2 2 1\nv -3 2 -1\nf 4 5 6");
    }

    Json json_from(const std::string& line) const {
        const std::string output = run(line + " --json").output;
        EXPECT_EQ(output.find('\n'), output.size() - 1) << "one line, and nothing else";
        return Json::parse(output);
    }

    void expect_refusal(const std::string& line, int status, const std::string& cause) const {
        const Answer answer = type(line);
        EXPECT_EQ(answer.status, status) << line;
        EXPECT_THAT(answer.messages, HasSubstr(cause)) << line;
        EXPECT_EQ(answer.output, "") << line;
        EXPECT_FALSE(std::filesystem::exists(folder / "a.png")) << line;
    }

    float one_pixel(const std::string& options) const {
        run("gnomon render " + yard_view + "-o a.npy --size 1x1 " + options);
        return values_in("a.npy").at(0);
    }
};

TEST_F(Commands, WrongUsageEndsWithStatus2AndSaysWhatToGive) {
    expect_refusal("gnomon rendr", 2, "Did you mean render?");
    expect_refusal("gnomon render", 2, "needs --output");
    expect_refusal("gnomon render -o a.bmp", 2, "must end in .png");
    expect_refusal("gnomon render -o a.npy --legend", 2, "PNG");
    expect_refusal("gnomon probe", 2, "needs --pixel");
    expect_refusal("gnomon probe --pixel -1,0", 2, "whole pixels");
    expect_refusal("gnomon probe --pixel 8,0 --size 8x8", 2, "outside the 8x8 picture");
    expect_refusal("gnomon tune --device ALL", 2, "only `gnomon render` can use several");
    expect_refusal("gnomon bench --device 0,1", 2, "only `gnomon render` can use several");
    expect_refusal("gnomon tune -o a.png", 2, "must end in .csv or .json");
    expect_refusal("gnomon tune --shapes 8x8,7", 2, "WIDTHxHEIGHT");
    for (const auto& [options, cause] : std::vector<std::pair<std::string, std::string>>{
             {"--sun-angel 1", "Did you mean --sun-angle?"},
             {"--view blocekr", "Did you mean blocker?"},
             {"--eye 1,2", "three numbers"},
             {"--eye 1,nan,2", "three numbers"},
             {"--work-group 0x8", "each from 1"},
             {"--view sun-hours", "add --place LAT,LON"},
             {"--compare sun-hours", "add --place LAT,LON"},
             {"--time 12:00", "add --place LAT,LON"},
             {"--place 91,0", "up to 90"},
             {"--place 1,2 --sun 0,1,0", "give one of them"},
             {"--place 1,2 --date 2026-02-30", "calendar"},
             {"--place 1,2 --date 01-02-03", "four digits"},
             {"--place 1,2 --time 12:60", "00:00 to 24:00"},
             {"--light 1", "there is no light 1"},
             {"--split 0.3", "--compare"},
             {"--hide rooof", "the nearest is \"roof\""},
             {"--move roof", "NAME=X,Y,Z"},
             {"--add-light 'kind = \"point\"'", "position is missing"},
             {"--add-light 'kind = \"sun\", direction = [0, 1, 0], colour = 1'", "the nearest is \"color\""},
         }) {
        expect_refusal("gnomon render 'my yard.obj' -o a.png " + options, 2, cause);
    }
}

TEST_F(Commands, AFailureEndsWithStatus1AndNamesItsCause) {
    folder.write("broken.obj", "v 0 0 0\nf 1 2 3");
    folder.write("my kernels/integrators/trace_primary.cl", "\n\nnonsense;\n");
    const std::string render = "gnomon render " + yard_view + "--size 8x8 -o a.png ";
    expect_refusal("gnomon render gone.glb -o a.png", 1, "gone.glb");
    expect_refusal("gnomon info broken.obj --json", 1, "broken.obj: line 2");
    expect_refusal("gnomon render -o nowhere/a.png", 1, "nowhere");
    expect_refusal("mkdir empty; OCL_ICD_VENDORS=\"$PWD/empty\" " + render, 1, "install");
    expect_refusal(render + "--device 'no such card'", 1, "no such card");
    expect_refusal(render + "--kernels 'my kernels'", 1, "trace_primary.cl:3:");
    expect_refusal(render + "--kernels gone", 1, "gone");
    expect_refusal(render + "--work-group 4096x4096", 1, "fits");
}

TEST_F(Commands, TheHelpListsEveryView) {
    const std::string help = run("gnomon render --help").output;
    for (const ViewInfo& view : all_views()) EXPECT_THAT(help, AllOf(HasSubstr(view.name), HasSubstr(view.help)));
    EXPECT_THAT(run("gnomon --version").output, testing::StartsWith("gnomon "));
}

TEST_F(Commands, InfoAndDevicesGiveTheirFields) {
    const Json info = json_from("gnomon info 'my yard.obj'");
    EXPECT_EQ(Json({info["triangles"], info["spheres"], info["area"], info["bounds"], info["textures"]}).dump(),
              "[2,0,164.0,[[-9.0,0.0,-9.0],[9.0,2.0,9.0]],0]");
    EXPECT_THAT(info["warnings"].at(0).get<std::string>(), HasSubstr("dropped 1 triangle"));
    EXPECT_GT(json_from("gnomon devices")["devices"].at(0)["max_work_group"], 0);
}

TEST_F(Commands, OptionsChangeLightsObjectsAndViews) {
    EXPECT_THAT(one_pixel("--view depth"), FloatNear(1, 1e-6));
    EXPECT_THAT(one_pixel("--view depth --hide floor --ground-height -2"), FloatNear(3, 1e-6));
    EXPECT_THAT(one_pixel("--view depth --move floor=0,-4,0 --traversal exhaustive"), FloatNear(5, 1e-6));
    EXPECT_EQ(one_pixel("--view shadow --sun 0,1,0"), 0);
    EXPECT_EQ(one_pixel("--view shadow --sun 0,1,0 --no-shadow roof"), 1);
    EXPECT_EQ(one_pixel("--view shadow --sun 0,1,0 --point-light -3,1,0 --light 1"), 1);
    EXPECT_THAT(one_pixel("--environment 0.5,0.5,0.5"), FloatNear(0.35, 1e-5));
    EXPECT_THAT(one_pixel("--view sun-hours --place 0,0 --hide roof"), FloatNear(12, 0.05));
}

TEST_F(Commands, ADecimalCommaLocaleChangesNothing) {
    if (type("localedef -i de_DE -f ISO-8859-1 ./de_DE").status != 0) GTEST_SKIP() << "needs the package locales";
    const std::string german = "export LOCPATH=\"$PWD\" LC_ALL=de_DE; ";
    ASSERT_EQ(run(german + "locale decimal_point").output, ",\n");
    folder.write("ball.toml", "[[sphere]]\nradius = 0.5");
    const Json probe =
        json_from(german + "gnomon probe ball.toml --eye 0,0,1.75 --target 0,0,0 --size 1x1 --pixel 0,0");
    EXPECT_NEAR(probe["hit"]["distance"].get<double>(), 1.25, 1e-6);
}

TEST_F(Commands, ALegendIsPrintedOrGivenAsJsonOrDrawn) {
    const std::string render = "gnomon render " + yard_view + "--size 200x150 --view reason --sun 0,-1,0 ";
    EXPECT_THAT(run(render + "-o plain.png").messages, AllOf(HasSubstr("Why it is dark"), HasSubstr("  faces away\n")));
    const Json legend = json_from(render + "-o drawn.png --legend")["legends"].at(0);
    const auto shows = [&](const std::string& file, const Json& swatch) {
        const std::vector<uint8_t> rgba = pixels_in(file);
        for (size_t i = 0; i < rgba.size(); i += 4) {
            if (swatch["color"] == fmt::format("#{:02x}{:02x}{:02x}", rgba[i], rgba[i + 1], rgba[i + 2])) return true;
        }
        return false;
    };
    ASSERT_EQ(legend["swatches"].size(), 4);
    for (const Json& swatch : legend["swatches"]) {
        EXPECT_TRUE(shows("drawn.png", swatch)) << swatch;
        EXPECT_EQ(shows("plain.png", swatch), swatch["label"] == "faces away") << swatch;
    }
    run(render + "-o tiny.png --legend --compare blocker --size 3x2");
}

TEST_F(Commands, ProbeGivesEachLightsVerdictAndTheBlocker) {
    const std::string line = "gnomon probe " + yard_view +
                             "--size 5x5 --pixel 2,2 --sun 0,1,0 --point-light -3,1,0 "
                             "--point-light -3,-1,0 --add-light 'kind = \"spot\", position = [5, 1, 0]'";
    const Json probe = json_from(line);
    std::vector<std::string> verdicts;
    for (const Json& light : probe["lights"]) verdicts.push_back(light["verdict"]);
    EXPECT_THAT(verdicts, ElementsAre("blocked", "lit", "faces-away", "outside-cone"));
    const Json& blocker = probe["lights"][0]["blocker"];
    EXPECT_EQ(Json({probe["hit"]["name"], probe["hit"]["triangle"], blocker["name"], blocker["triangle"]}).dump(),
              R"(["floor",1,"roof",2])");
    EXPECT_NEAR(blocker["distance"].get<double>(), 2, 1e-4);
    EXPECT_THAT(run(line).output, AllOf(HasSubstr("sees \"floor\""), HasSubstr("blocked. \"roof\" is in the way")));
    EXPECT_TRUE(json_from(line + " --target -3,1,-5 --up 0,1,0")["hit"].is_null());
}

TEST_F(Commands, TheSunByPlaceFollowsDateClockAndNorth) {
    // NREL's worked example: an azimuth of 194.34 degrees, 50.11 from the zenith.
    const Json probe = json_from("gnomon probe " + yard_view +
                                 "--size 1x1 --pixel 0,0 --place 39.742476,-105.1786 "
                                 "--date 2003-10-17 --time 13:30:30 --utc-offset -6 --north -104.34");
    EXPECT_THAT(probe["lights"][0]["ray"]["direction"].get<std::vector<float>>(),
                ElementsAre(FloatNear(0.7673, 2e-3), FloatNear(0.6413, 2e-3), FloatNear(0, 2e-3)));
}

TEST_F(Commands, TraceCountsDroppedTrianglesAndTakesAWorkGroup) {
    const Rays rays{ray({-3, 1, 0}, {0, -1, 0}), ray({-3, 1, 0}, {0, 1, 0}), ray({-3, 1, 0}, {1, 0, 0})};
    write_npy_file(folder / "rays.npy", "'<f4'", {3, 8},
                   {reinterpret_cast<const char*>(rays.data()), 3 * sizeof(rays[0])});
    const std::string trace = "gnomon trace 'my yard.obj' --rays rays.npy --hits hits.npy ";
    for (const char* options :
         {"--repeat 3", "--work-group 7x3 --stack local", "--traversal exhaustive", "--any-hit"}) {
        const Json report = json_from(trace + options);
        EXPECT_TRUE(report["mrays_per_s"] > 0 && report["build_ms"] > 0) << report;
        const std::string bytes = read_file(folder / "hits.npy");
        std::array<std::array<int32_t, 4>, 3> hits{};  // the primitive comes last
        bytes.copy(reinterpret_cast<char*>(hits.data()), sizeof(hits), bytes.size() - sizeof(hits));
        EXPECT_THAT((std::array{hits[0][3], hits[1][3], hits[2][3]}), ElementsAre(1, 2, -1)) << options;
    }
    expect_refusal(trace + "--work-group 1000x100", 1, "trace_rays cannot run 100000x1");
}

TEST_F(Commands, TuneExportsStoresAndForgets) {
    const std::string tune = "gnomon tune " + yard_view + "--size 8x8 --repeat 1 --shapes 5x3,7x1 ";
    const std::filesystem::path store = folder / "config/gnomon/tuning.json";
    EXPECT_THAT(run(tune + "--no-store -o trials.csv").output, AllOf(HasSubstr("trace_shadows"), HasSubstr("untuned")));
    EXPECT_THAT(read_file(folder / "trials.csv"),
                AllOf(testing::StartsWith("kernel,width,height"), HasSubstr("\"shade\",5,3,")));
    EXPECT_FALSE(std::filesystem::exists(store));

    const Json report = json_from(tune + "-o trials.json");
    EXPECT_EQ(Json::parse(read_file(folder / "trials.json"))["trials"].size(), report["trials"]);
    const Json devices = Json::parse(read_file(store))["devices"];
    const Json stored = devices.empty() ? Json::object() : devices[0]["kernels"];
    EXPECT_GE(report["kernels"].size(), 4);
    for (const Json& kernel : report["kernels"]) {
        EXPECT_LE(kernel["best"]["median_ms"], kernel["untuned"]["median_ms"]);
        const Json own = stored.value(kernel["name"].get<std::string>(), Json::object());
        EXPECT_EQ(own.value("group", Json()),
                  kernel["chosen"] == kernel["untuned"] ? Json() : kernel["chosen"]["work_group"]);
    }
    run("gnomon tune --forget");
    EXPECT_TRUE(Json::parse(read_file(store))["devices"].empty());
}

TEST_F(Commands, TuneSweepsOneKernelPastItsCrashesAndRacesTwoVersions) {
    const auto kernel = [](std::string_view body) {
        return fmt::format(
            "kernel void own(global float4* image, uint2 size) {{ uint x = get_global_id(0), y = get_global_id(1);"
            "if (x < size.x && y < size.y) image[y * size.x + x] = 0.5f; {} }}",
            body);
    };
    folder.write("a.cl", kernel("if (get_local_id(0) == 31) image[size.x * size.y + 4096] = 0;"));
    folder.write("b.cl", kernel("if (x + y == 0) image[0].x = 0.75f;"));
    const std::string tune = "POCL_MAX_WORK_GROUP_SIZE=32 gnomon tune --kernel a.cl --size 32x32 ";
    const Json report = json_from(tune + "--only own --repeat 1 --shapes 5x3 -o trials.json");
    EXPECT_EQ(report["kernels"].size(), 1);
    EXPECT_EQ(report["tried"], 7);
    EXPECT_FALSE(report["kernels"][0]["chosen"]["reasons"].empty());
    const Json trials = Json::parse(read_file(folder / "trials.json"))["trials"];
    for (const Json& trial : trials) {
        if (trial["width"].get<int>() * trial["height"].get<int>() > 32) continue;
        EXPECT_EQ(trial["status"], trial["width"] == 32 ? "fault" : "ok");
        EXPECT_TRUE(trial["width"] != 5 || trial["reasons"][0]["kind"] == "padding") << trial;
    }

    const Json race = json_from(tune + "--baseline 4x8 --race b.cl --race 8x4");
    EXPECT_EQ(race["changes"], Json{"own: 8x4 against 4x8; another version"});
    EXPECT_EQ(race["differing_pixels"], 1);
    EXPECT_EQ(race["largest_difference"], 0.25);
    expect_refusal(tune + "--race sideways", 2, "cannot race");
    expect_refusal(tune + "--only other", 1, "it has own, ");
    expect_refusal("gnomon tune --tolerance 0.1", 2, "add --kernel");
}

TEST_F(Commands, AMacroReachesTheKernelsAsTextOrIsRefused) {
    std::string develop = read_file(GNOMON_KERNELS "/film/develop.cl");
    const std::string write = "target[index] = (color)";
    folder.write("kernels/develop.cl", develop.replace(develop.find(write), write.size(), "target[index] = INK"));
    const std::string render = "gnomon render " + yard_view + "--size 1x1 --kernels kernels -o ink.png --define ";
    run(render + "'INK = (uchar4)(9, sizeof(\"-w -I x\"), 7, 255)'");
    EXPECT_THAT(pixels_in("ink.png"), testing::ElementsAre(9, 8, 7, 255));
    expect_refusal(render + "INK", 2, "is not NAME=VALUE");
    expect_refusal(render + "'-I x=1'", 2, "is not NAME=VALUE");
    expect_refusal(render + "INK=1,", 2, "a value of INK is missing");
    expect_refusal(render + "'INK=1 /*'", 2, "must be one line");
    expect_refusal(render + "IKN=1", 1, "no kernel mentions the macro IKN");
    expect_refusal(render + "STACK_ENTRIES=2", 1, "STACK_ENTRIES cannot be set");
    expect_refusal(render + "BOX_SLACK=1", 1, "between #ifndef BOX_SLACK and #endif");
}

TEST_F(Commands, StoredTuningIsUsedAndADamagedStoreIsOnlyAWarning) {
    const Json device = json_from("gnomon devices")["devices"].at(0);
    const Json entry{
        {"device", device["name"]}, {"driver", device["driver"]}, {"kernels", Json::object()}, {"exhaustive_up_to", 9}};
    folder.write("config/gnomon/tuning.json", Json{{"format", 1}, {"devices", Json::array({entry})}}.dump());
    // Only a render that follows the store gets as far as this kernel.
    folder.write("kernels/traversal/trace_exhaustively.cl", "nonsense;");
    const std::string render = "gnomon render " + yard_view + "--size 2x2 --device 0 --kernels kernels -o b.png ";
    expect_refusal(render, 1, "trace_exhaustively.cl:1:");
    run(render + "--no-tuning");
    folder.write("config/gnomon/tuning.json", "{");
    EXPECT_THAT(run(render).messages, HasSubstr("set aside"));
}

}  // namespace
}  // namespace gnomon::test
