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
        Words all = {"--size", "500x574"};
        all.insert(all.end(), options.begin(), options.end());
        open(all, {"POCL_MAX_WORK_GROUP_SIZE=64", "POCL_DEVICES=pthread pthread",
                   std::string("OPENCL_LAYERS=") + GNOMON_LAYER, "GNOMON_LAYER_CLOCK=" + clock,
                   "XDG_CONFIG_HOME=" + (scratch() / "config").string()});
        click("Tabs/Tuning");
    }
    json swept() {
        return settle([](const json& state) { return state["sweep"]["trials"] > 0; });
    }
    std::filesystem::path store() const { return scratch() / "config/gnomon/tuning.json"; }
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
