// A user's kernel and the kernels' launches, on the command line and in the scene file.
#include <nlohmann/json.hpp>

#include "app/viewer/copy_command.h"
#include "engine/formats/load.h"
#include "engine/settings/fields.h"
#include "engine/support/files.h"
#include "tests/app/user.h"

namespace gnomon::test {
namespace {

/// Red is x over `scale`, and green the width of the work-group. With `faults`, three pixels of the top row are faulty.
constexpr std::string_view ramp_kernel = R"(#include "alpha.npy"
kernel void ramp(global float4* image, uint2 size, float scale /* 3, from 1 to 9 */, int faults /* 0, from 0 to 1 */) {
    const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));
    if (pixel.x >= size.x || pixel.y >= size.y) return;
    pixel.x == 1;
    for (uint i = 0; i < 2; ++i) WATCH(pixel + i);
    if (faults && pixel.y == 0 && pixel.x == 2) return;
    const float blue = WATCH(!faults || pixel.y > 0 || pixel.x > 1 ? -2.5f : pixel.x == 0 ? NAN : -INFINITY);
    if (pixel.x == 3) printf("row %u\n", pixel.y);
    image[pixel.y * size.x + pixel.x] = (float4)(pixel.x * scale, get_local_size(0), blue, ALPHA);
}
)";

class KernelCommands : public User {
protected:
    using Json = nlohmann::json;

    KernelCommands() {
        folder.write("ramp.cl", std::string(ramp_kernel));
        folder.write("alpha.npy", "#ifndef ALPHA\n#define ALPHA 0.2f\n#endif\n");
        folder.write("scene.toml",
                     "[[sphere]]\n[kernel]\nfile = 'ramp.cl'\nvalues = { scale = 5, gone = 1 }\n"
                     "[launch]\nramp = { work_group = '2x2', macros = { ALPHA = 'not offered' } }\n");
    }

    /// The colour of pixel 3,1 in a render of 4x2.
    std::vector<float> rendered(const std::string& words) const {
        run("gnomon render -o out.npy --size 4x2 " + words);
        const std::vector<float> values = values_in("out.npy");
        return {values.end() - 3, values.end()};
    }

    void expect_refused(const std::string& line, int status, const std::string& message) const {
        const Answer answer = type(line);
        EXPECT_EQ(answer.status, status) << line;
        EXPECT_THAT(answer.messages, testing::HasSubstr(message));
    }
};

TEST_F(KernelCommands, OptionsOverrideTheSceneFile) {
    using Color = std::vector<float>;
    EXPECT_EQ(rendered("ramp.cl"), (Color{9, 8, -2.5}));
    EXPECT_EQ(rendered("scene.toml"), (Color{15, 2, -2.5}));
    EXPECT_EQ(rendered("scene.toml ./ramp.cl --set scale=1.1 --work-group 8x8"), (Color{3 * 1.1F, 8, -2.5}));
    EXPECT_EQ(rendered("scene.toml --no-kernel --kernel ramp.cl --work-group ramp=2x2 --work-group 8x8"),
              (Color{9, 2, -2.5}));
    EXPECT_EQ(rendered("scene.toml --work-group ramp=auto"), (Color{15, 8, -2.5}));
    EXPECT_EQ(rendered("ramp.cl --watch 'pixel+i'"), (Color{4, 2, 0}));
    EXPECT_EQ(rendered("ramp.cl --watch 6.y").front(), 2);
}

TEST_F(KernelCommands, MistakesSayWhatToType) {
    const std::string render = "gnomon render -o out.png ";
    expect_refused(render + "ramp.cl --set scal=2", 2, "Did you mean scale? Its sliders are scale, faults.");
    expect_refused(render + "ramp.cl --set scale=10", 2, "a number from 1 to 9");
    expect_refused(render + "ramp.cl --set faults=0.5", 2, "a whole number from 0 to 1");
    expect_refused(render + "ramp.cl --watch 7", 2, "pixel + i at ramp.cl:6");
    expect_refused(render + "scene.toml --no-kernel --set scale=2", 2, "add --kernel FILE.cl");
    expect_refused(render + "scene.toml --define ALPHAS=1", 1, "no kernel mentions the macro ALPHAS");
    folder.write("old.cl", "// Lines may end in a lone CR.\rkernel void old(global float4* image,\rint n) {}\r");
    expect_refused(render + "old.cl --set m=1", 2, "Its sliders are n.");
    expect_refused("gnomon info ramp.cl", 2, "`gnomon ramp.cl` shows it");
    expect_refused("gnomon render scene.toml -o alpha.npy", 1, "alpha.npy");
    EXPECT_THAT(read_file(folder / "alpha.npy"), testing::StartsWith("#ifndef"));
}

TEST_F(KernelCommands, AMissingKernelStopsOnlyWhatWouldDrawIt) {
    std::filesystem::remove(folder / "ramp.cl");
    expect_refused("gnomon render scene.toml -o out.png", 1, "ramp.cl: No such file");
    run("gnomon info scene.toml");
    run("gnomon render scene.toml -o out.npy --view depth --size 4x2");
}

TEST_F(KernelCommands, ARefusedLaunchStopsARenderOnlyIfItWasTyped) {
    folder.write("far.toml", "kernel = 'ramp.cl'\nlaunch.ramp.work_group = '999x999'\n");
    EXPECT_THAT(run("gnomon render far.toml -o out.npy --size 4x2").messages,
                testing::HasSubstr("launch for ramp is left aside"));
    EXPECT_EQ(values_in("out.npy").at(1), 8);
    expect_refused("gnomon render far.toml -o out.npy --work-group ramp=998x998", 1, "cannot run 998x998");
}

TEST_F(KernelCommands, RenderTellsOfWarningsAndFaultyPixels) {
    const Answer answer =
        run("gnomon render ramp.cl -o out.png --size 4x2 --set faults=1 --transparent --fov 9 --json");
    for (const char* message : {"ramp.cl:5:", "pixel 0,0 is NaN", "pixel 1,0 is infinite", "pixel 2,0 is unwritten",
                                "printf at ramp.cl:9 prints only in the probe", "--fov does nothing"})
        EXPECT_THAT(answer.messages, testing::HasSubstr(message));
    const Json report = Json::parse(answer.output);
    EXPECT_EQ(report["faulty_pixels"]["unwritten"], Json::parse(R"({"count": 1, "first": [2, 0]})"));
    EXPECT_EQ(report["kernel"]["values"], Json::parse(R"({"scale": 3, "faults": 1})"));
    EXPECT_EQ(pixels_in("out.png").back(), 51);

    const Json sequence = Json::parse(run("gnomon render ramp.cl -o f#.exr --size 4x2 --set faults=1 --sequence "
                                          "turntable --count 3 --exposure 1 --json")
                                          .output);
    EXPECT_EQ(sequence["faulty_pixels"]["nan"]["count"], 3);
    EXPECT_EQ(sequence["kernel"]["tone_mapped"], true);
}

TEST_F(KernelCommands, TheProbeListsWhatAWorkItemDid) {
    const Json trace = Json::parse(run("gnomon probe scene.toml --size 4x2 --pixel 1,0 --set faults=1 --json").output);
    EXPECT_EQ(trace["local_id"], Json::parse("[1, 0]"));
    EXPECT_EQ(trace["work_group"], Json::parse("[2, 2]"));
    ASSERT_EQ(trace["calls"].size(), 3);
    EXPECT_EQ(trace["calls"][1]["values"], Json::parse("[2, 1]"));
    EXPECT_EQ(trace["calls"][2]["values"], Json::parse(R"(["-Infinity"])"));
    EXPECT_EQ(trace["lines"][0]["count"], 2);
    EXPECT_EQ(trace["written"][2], "-Infinity");
    const std::string text = run("gnomon probe scene.toml --size 4x2 --pixel 3,1").output;
    EXPECT_THAT(text, testing::ContainsRegex("ramp.cl:6 +pixel \\+ i +\\(4, 2\\)"));
    EXPECT_THAT(text, testing::ContainsRegex("ramp.cl:9 +printf +row 1\n"));
    EXPECT_THAT(text, testing::HasSubstr("holds (15, 2, -2.5, 0.2)"));
}

TEST_F(KernelCommands, BenchTimesItUnderItsOwnName) {
    const Json report = Json::parse(run("gnomon bench scene.toml --size 4x2 --repeat 1 --json").output);
    EXPECT_TRUE(report["kernel_ms"].contains("ramp"));
    EXPECT_TRUE(report["trees"].empty());
    const Json& profile = report["profiles"]["ramp"];
    EXPECT_EQ(profile["groups"], 2);
    EXPECT_TRUE(profile["active_lanes"].is_null()) << "a CPU has no lanes";
    EXPECT_TRUE(profile["reasons"].at(0)["sentence"].is_string());
}

TEST_F(KernelCommands, ACopiedCommandCarriesSlidersLaunchesAndTheWatch) {
    const Scene scene = load_scene(folder / "scene.toml");
    Settings settings = settings_for(scene, 2);
    const auto copied = [&] {
        const Answer answer = run(render_command(scene, settings, {4, 2}).line + " -o out.npy --json");
        EXPECT_EQ(Json::parse(answer.output)["kernel"]["tone_mapped"], settings.kernel.is_tone_mapped);
        EXPECT_THAT(answer.messages, testing::Not(testing::HasSubstr("nothing")));
        const std::vector<float> values = values_in("out.npy");
        return std::vector(values.end() - 3, values.end());
    };
    EXPECT_THAT(copied(), testing::ElementsAre(15, 2, -2.5));
    settings.kernel.values.erase("scale");
    settings.launch.kernels.clear();
    EXPECT_THAT(copied(), testing::ElementsAre(9, 8, -2.5));
    settings.kernel = {settings.kernel.file, {{"scale", 99}}, true};
    settings.launch = {{{"ramp", {Size{2, 2}}}}, {Size{8, 8}}};
    EXPECT_THAT(copied(), testing::ElementsAre(27, 2, -2.5));
    settings.view = View::watch;
    settings.kernel.component = 1;
    EXPECT_EQ(copied().front(), 2);
    settings.launch.kernels["ramp"].macros["ALPHA"] = "1";
    EXPECT_THAT(render_command(scene, settings, {4, 2}, {"/my kernels", {{"ALPHA", {"0", "1"}}, {"BETA", {"7"}}}}).line,
                testing::HasSubstr("--kernels '/my kernels' --define 'ALPHA=1' --define 'BETA=7'"));
}

}  // namespace
}  // namespace gnomon::test
