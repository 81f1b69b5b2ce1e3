#include <gmock/gmock.h>

#include "engine/support/files.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

/// With a store of its own, on a device whose groups hold 64 items, which keeps a sweep short.
class TuningTab : public DrivenWindow {
protected:
    void open_tab(const Words& options = {}, const std::string& clock = "") {
        Words all = options;
        all.insert(all.end(), {"--size", size_});
        open(all, {"POCL_MAX_WORK_GROUP_SIZE=64", "POCL_DEVICES=pthread pthread",
                   std::string("OPENCL_LAYERS=") + GNOMON_LAYER, "GNOMON_LAYER_CLOCK=" + clock,
                   "XDG_CONFIG_HOME=" + (scratch() / "config").string()});
        click("Tabs/Tuning");
    }
    json swept() {
        return settle([](const json& state) { return state["sweep"]["trials"] > 0; });
    }
    json raced(const std::string& change) {
        return settle(
            [&](const json& state) { return state["baseline"].value("changes", json()) == json{change}; })["baseline"];
    }
    std::filesystem::path store() const { return scratch() / "config/gnomon/tuning.json"; }

    std::string size_ = "500x574";
};

TEST_F(TuningTab, OneKernelGetsItsOwnShapeAndStackAndThePictureStays) {
    open_tab({"--work-group", "4x4"});
    click("Work-group/Kernel");
    click("Work-group/Kernel/2");
    type_into("Work-group/Width", "7");
    click("Work-group/Stack/Local");
    const json kernels =
        settle([](const json& state) { return state["kernels"]["trace_shadows"]["stack"] == "local"; })["kernels"];
    EXPECT_EQ(kernels["trace_shadows"]["group"], (json{7, 4}));
    EXPECT_EQ(kernels["trace_primary"], (json{{"group", {4, 4}}, {"stack", "private"}, {"walk", "beam"}}));

    click("Work-group/Kernel");
    click("Work-group/Kernel/1");
    click("Work-group/Walk");
    click("Work-group/Walk/1");
    settle([](const json& state) { return state["kernels"]["trace_primary"]["walk"] == "plain"; });

    click("Work-group/Traversal/Exhaustive");
    settle([](const json& state) { return state["kernels"].contains("trace_exhaustively"); });
    quit();
    EXPECT_LE(difference(screenshot(), rendered({"--size", "500x574"})), 1);
}

TEST_F(TuningTab, AHeatMapCellIsUsedUnlessItIsImpossibleAndTheTimesExport) {
    size_ = "200x900";
    open_tab({"--work-group", "5x7"});
    click("Tuner/Map");
    type_into("Heat map/Also try/Width", "5");
    click("Heat map/Also try/Add");
    click("Tuner/Sweep");
    const json state = swept();
    EXPECT_TRUE(state["widgets"].contains("Heat map/5x8"));
    click("Heat map/With");
    click("Heat map/With/1");
    click("Heat map/2x16");
    click("Heat map/16x8");
    type_into("Heat map/Export to", (scratch() / "times").string());
    click("Heat map/CSV");
    const json after = settle([](const json& now) { return now["message"] != ""; });
    EXPECT_EQ(after["kernels"]["trace_primary"], (json{{"group", {2, 16}}, {"stack", "local"}, {"walk", "plain"}}));
    EXPECT_EQ(after["kernels"]["shade"]["group"], (json{5, 7}));
    EXPECT_TRUE(after["refusal"].is_null());
    const std::string csv = read_file(scratch() / "times.csv");
    EXPECT_EQ(std::count(csv.begin(), csv.end(), '\n'), state["sweep"]["trials"].get<int>() + 1);
    EXPECT_FALSE(std::filesystem::exists(store()));
}

TEST_F(TuningTab, AutoTuneReplacesTheManualChoiceAndLastsUntilItIsForgotten) {
    std::string develop = read_file(GNOMON_KERNELS "/film/develop.cl");
    develop.replace(develop.rfind("WRITE_TARGET"), 0, "(void)UNUSED; ");
    const std::string folder = scratch().write("kernels/develop.cl", develop).parent_path().string();
    open_tab({"--work-group", "3x3", "--kernels", folder, "--define", "UNUSED=1,2"}, "develop 4x8 =0+1,develop=0+50");
    click("Tuner/Auto-tune");
    const json tuned = settle([](const json& state) { return state["tuned"] == true; });
    EXPECT_TRUE(tuned["work_group"].is_null());
    EXPECT_THAT(read_file(store()), HasSubstr("UNUSED"));
    quit();

    open_tab({"--kernels", folder, "--define", "UNUSED=1,2"});
    EXPECT_EQ(settle([](const json& state) { return state["tuned"] == true; })["kernels"], tuned["kernels"]);
    click("Tuner/Forget");
    settle([](const json& state) { return state["tuned"] == false; });
    EXPECT_THAT(read_file(store()), testing::Not(HasSubstr("UNUSED")));
}

TEST_F(TuningTab, InAShortWindowTheTimesAndOneKernelsMapShowBesideThePicture) {
    size_ = "200x574";
    open_tab();
    click("Kernels/develop");
    click("Tuner/Sweep");
    const json state = swept();
    EXPECT_EQ(state["sweep"]["timed"].size(), 1);
    EXPECT_GT(state["sweep"]["timed"]["develop"], 10);
    for (const char* name : {"Kernels/trace_primary", "Kernels/All", "Heat map/1x64", "Heat map/64x1"}) {
        const auto box = state["widgets"].at(name).get<std::array<int, 4>>();
        EXPECT_GE(box[0], 200) << name;
        EXPECT_LT(box[1] + box[3], 574) << name;
    }
    hover("Heat map/1x64");
    wait_until([](const json& now) { return now["sweep"].value("profiled", json()) == json{"1x64"}; });
}

TEST_F(TuningTab, EachChangeIsRacedAgainstTheBaselineAndOneCanBeKept) {
    std::string develop = read_file(GNOMON_KERNELS "/film/develop.cl");
    develop.insert(develop.rfind("WRITE_TARGET"), "if (SKIPS == 0 || ITEM.x > 0) ");
    const std::string folder = scratch().write("kernels/develop.cl", develop).parent_path().string();
    size_ = "128x704";
    const Words options{"--kernels", folder, "--define", "SKIPS=0,1"};
    open_tab(options, "develop 8x8 =0+10,develop=0+30");
    click("Kernels/develop");
    click("Tuner/Pin baseline");
    wait_for_widget("Baseline/Verdict");
    click("Work-group/Macro 0/Value");
    click("Work-group/Macro 0/Value/1");
    const json by_macro = raced("develop: SKIPS=1 against SKIPS=0");
    EXPECT_THAT(by_macro["verdict"].get<std::string>(), HasSubstr("No difference"));
    EXPECT_EQ(by_macro["picture"], "704 pixels differ.");

    click("Tuner/Pin baseline");
    click("Work-group/8×8");
    const json by_shape = raced("develop: 8x8 against 16x4");
    EXPECT_THAT(by_shape["verdict"].get<std::string>(), HasSubstr("3.00 times as fast"));
    EXPECT_EQ(by_shape["picture"], "The picture is the same.");
    click("Tuner/Keep");
    const json kept = settle([](const json& state) { return state["tuned"] == true; });
    quit();

    open_tab(options);
    EXPECT_EQ(settle([](const json& state) { return state["tuned"] == true; })["kernels"], kept["kernels"]);
}

TEST_F(TuningTab, ASweepOutlivesTheSessionsThatAUsersKernelCrashes) {
    size_ = "128x576";
    open_tab({"--kernel", scratch()
                              .write("own.cl", R"(kernel void own(global float4* image, uint2 size) {
        const uint x = get_global_id(0), y = get_global_id(1);
        if (x < size.x && y < size.y) image[y * size.x + x] = 0.5f;
        if (get_local_id(0) == 31) image[size.x * size.y + 4096] = 0;
    })")
                              .string()});
    click("Kernels/own");
    click("Tuner/Sweep");
    const json state = swept();
    EXPECT_EQ(state["sweep"]["timed"]["own"], 10);
    EXPECT_GE(state["sweep"]["faults"]["own"], 3);
    EXPECT_EQ(state["kernel_error"], "");
    EXPECT_EQ(state["notices"], json::array());
}

TEST_F(TuningTab, NoChoiceChangesSilentlyWithAnother) {
    size_ = "200x700";
    open_tab();
    click("Kernels/shade");
    click("Work-group/8×8");
    click("Kernels/All");
    click("Work-group/64×1");
    click("Work-group/Stack/Local");
    const json state = settle([](const json& now) { return now["kernels"]["trace_primary"]["stack"] == "local"; });
    EXPECT_EQ(state["kernels"]["shade"]["group"], (json{8, 8}));
    EXPECT_TRUE(state["widgets"].contains("Work-group/Walk of trace_primary"));
    click("Work-group/Clear those");
    settle([](const json& now) { return now["kernels"]["shade"]["group"] == json{64, 1}; });
}

TEST_F(TuningTab, ASweepThatIsCancelledOrLosesItsDeviceStoresNothing) {
    open_tab();
    click("Tuner/Auto-tune");
    click("Tuner/Cancel");
    EXPECT_EQ(swept()["tuned"], false);

    click("Tuner/Auto-tune");
    wait_for_widget("Tuner/Cancel");
    click("Tabs/Device");
    click("Device/Trace on");
    click("Device/Trace on/1");
    const json state = settle([](const json& now) { return now["device"] == 1; });
    EXPECT_THAT(state["notices"].dump(), HasSubstr("sweep was dropped"));
    EXPECT_EQ(state["sweep"]["trials"], 0);
    EXPECT_FALSE(std::filesystem::exists(store()));
}

class KernelFolder : public DrivenWindow {
protected:
    void save(const std::string& file, const std::string& text) const {
        std::filesystem::create_directories(folder());
        write_file(folder() / file, text);
    }
    std::filesystem::path folder() const { return scratch() / "my kernels"; }
    json wait_for_error(const std::string& place) {
        return settle([&](const json& state) { return state["kernel_error"].dump().find(place) != std::string::npos; });
    }
};

TEST_F(KernelFolder, AnErrorShowsItsLineUntilItIsMendedAndTheLastGoodKernelsRun) {
    save("develop.cl", "\n\nnonsense;\n");
    open({"--kernels", folder().string()});
    EXPECT_TRUE(wait_for_error("develop.cl:3")["widgets"].contains("Notices/Kernel error"));

    std::string magenta = read_file(GNOMON_KERNELS "/film/develop.cl");
    const std::string write = "target[index] = (color)";
    magenta.replace(magenta.find(write), write.size(), "target[index] = (uchar4)(255, 0, 255, 255)");
    save("develop.cl", magenta);
    settle([](const json& state) { return state["kernel_error"] == ""; });

    save("develop.cl", "\nnonsense;\n");
    const json broken = wait_for_error("develop.cl:2");
    xdotool({"key", "f"});
    settle([&](const json& state) { return state["frames"] > broken["frames"]; });
    quit();
    EXPECT_THAT(screenshot().at(0, 0), testing::ElementsAre(255, 0, 255));
}

TEST_F(KernelFolder, AnEditThatThisFrameDoesNotUseIsNamed) {
    save("inspect.cl", read_file(GNOMON_KERNELS "/integrators/inspect.cl") + "// edited\n");
    open({"--kernels", folder().string()});
    const json unused = wait_until([](const json& state) { return state["widgets"].contains("Notices/Kernel tab"); });
    EXPECT_EQ(unused["kernel"]["messages"][0]["title"], "inspect.cl is edited, but not used");
    xdotool({"key", "3"});
    wait_until([](const json& state) {
        return state["kernel"]["folder"]["inspect.cl"]["used"] == true && state["kernel"]["messages"].empty();
    });
}

TEST_F(KernelFolder, AnErrorInAKernelThatIsFirstUsedLaterFallsBackToo) {
    save("inspect.cl", "nonsense;\n");
    open({"--kernels", folder().string()});
    xdotool({"key", "3"});
    const json state = wait_for_error("inspect.cl:1");
    EXPECT_EQ(state["notices"], json::array());
    EXPECT_TRUE(state["kernels"].contains("inspect"));
}

}  // namespace
}  // namespace gnomon::test
