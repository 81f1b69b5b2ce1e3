#include <gmock/gmock.h>

#include "engine/support/files.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;
using Panels = DrivenWindow;

TEST_F(Panels, ARefusedWorkGroupKeepsTheLastGoodOneAndOffersTheNearest) {
    open({"--work-group", "4x4"}, {"POCL_MAX_WORK_GROUP_SIZE=256"});
    click("Tabs/Tuning");
    type_into("Work-group/Width", "5000");
    const json refused = settle([](const json& state) { return !state["refusal"].is_null(); });
    EXPECT_THAT(refused["refusal"].get<std::string>(), HasSubstr("5000x4"));
    EXPECT_EQ(refused["work_group"], (json{4, 4}));

    xdotool({"key", "f"});
    settle([&](const json& state) { return state["frames"] > refused["frames"]; });

    click("Work-group/Nearest");
    const json group = settle([](const json& state) { return state["refusal"].is_null(); })["work_group"];
    EXPECT_GT(group[0], 4);
    EXPECT_THAT(refused["refusal"].get<std::string>(), HasSubstr(group[0].dump() + "x" + group[1].dump()));
}

TEST_F(Panels, SwitchingTheDeviceKeepsTheSceneAndTheSettings) {
    open({"--device", "0", "--work-group", "5x5"}, {"POCL_DEVICES=pthread pthread"});
    click("Tabs/View");
    click("View/Show");
    click("View/Show/12");
    click("View/Legend");
    click("Tabs/Device");
    click("Device/Trace on");
    click("Device/Trace on/1");
    EXPECT_EQ(settle([](const json& state) { return state["device"] == 1; })["notices"], json::array());
    EXPECT_EQ(quit()["work_group"], (json{5, 5}));
    EXPECT_LE(difference(screenshot(), rendered({"--view", "normal"})), 1);
}

TEST_F(Panels, ARouteThatCannotBeTakenGetsANoticeThatCanBeDismissed) {
    open({"--present", "external", "--device", "Portable"});
    const json state = settle([](const json& now) { return !now["notices"].empty(); });
    EXPECT_THAT(state["notices"][0].get<std::string>(), HasSubstr("not external"));
    EXPECT_EQ(state["present"], "copy");
    click("Notices/0/Dismiss");
    settle([](const json& now) { return now["notices"].empty(); });
}

TEST_F(Panels, ALightCanBeAddedAndRemoved) {
    open();
    click("Tabs/Lights");
    click("Lights/Add/Point");
    settle([](const json& state) { return state["lights"] == 2; });
    click("Lights/0/Remove");
    settle([](const json& state) { return state["lights"] == 1 && state["widgets"].contains("Point/Position/X"); });
    click("Tabs/Scene");
    quit();
    EXPECT_GT(difference(screenshot(), rendered({})), 20);
}

TEST_F(Panels, TheCameraTakesTypedNumbersButNotOneThatWouldBreakIt) {
    open();
    click("Tabs/Camera");
    type_into("Camera/Eye/Z", "0");
    type_into("Camera/Target/X", "-2.5");
    const Camera camera = camera_in(quit());
    EXPECT_EQ(camera.eye, dvec3(0, 0, 8));
    EXPECT_EQ(camera.target, dvec3(-2.5, 0, 0));
}

TEST_F(Panels, TabGivesThePictureTheSidebarsRoomAndTheGuideOpensAndCloses) {
    open();
    xdotool({"key", "Tab", "question"});
    EXPECT_EQ(settle([](const json& state) { return state["widgets"].contains("Keys/Close"); })["size"],
              (json{692, 600}));
    xdotool({"key", "Tab", "F1"});
    EXPECT_EQ(settle([](const json& state) { return !state["widgets"].contains("Keys/Close"); })["size"],
              (json{300, 600}));
}

TEST_F(Panels, TheMenuBarSpansTheWindowAndHelpOpensTheManual) {
    namespace fs = std::filesystem;
    const fs::path told = scratch() / "told";
    const fs::path opener = scratch().write(
        "bin/xdg-open", "#!/bin/sh\nprintf '%s|%s' $# \"$1\" >\"$TOLD.part\" && mv \"$TOLD.part\" \"$TOLD\"\n");
    fs::permissions(opener, fs::perms::owner_all);
    open({}, {"PATH=" + opener.parent_path().string() + ":" + std::getenv("PATH"), "TOLD=" + told.string(),
              "VISUAL=false"});
    xdotool({"key", "Tab"});
    const json widgets = settle([](const json& state) { return state["size"][0] == 692; })["widgets"];
    EXPECT_EQ(widgets["Picture"], (json{0, 0, 692, 600}));
    EXPECT_LT(widgets["Menu/File"][0], 100);
    EXPECT_LE(widgets["Menu/File"][1].get<int>() + widgets["Menu/File"][3].get<int>(), 0);
    pick_from_menu({"Help", "Manual"});
    ASSERT_TRUE(eventually([&] { return fs::exists(told); }));
    const std::string call = read_file(told);
    ASSERT_THAT(call, testing::StartsWith("1|"));
    EXPECT_TRUE(fs::equivalent(call.substr(2), GNOMON_KERNELS "/../docs/navigating.md"));
    quit();
    const Picture window = screenshot_with_menu_bar();
    EXPECT_EQ(window.at(2, 2), window.at(689, 2));
    EXPECT_NE(window.at(2, 2), window.at(2, 34));
}

TEST_F(Panels, EveryWidgetLiesInsideTheWindowAtDoubleScale) {
    open({"--size", "100x1388"}, {"GNOMON_UI_SCALE=2"});
    const std::vector<std::pair<std::string, std::string>> last_widgets = {{"View", "Picture/Samples"},
                                                                           {"Lights", "Sky/Intensity"},
                                                                           {"Tuning", "Work-group/Auto"},
                                                                           {"Device", "Route to the screen/Try first"},
                                                                           {"Camera", "Named cameras/Keep this camera"},
                                                                           {"Scene", "Model/Up axis/Z"}};
    for (const auto& tab : last_widgets) {
        click("Tabs/" + tab.first);
        const json widgets =
            settle([&](const json& state) { return state["widgets"].contains(tab.second); })["widgets"];
        for (const auto& widget : widgets.items()) {
            const auto box = widget.value().get<std::array<int, 4>>();
            // One that is cut off ends at the edge of its panel, where the scroll bar starts.
            const bool is_in_a_bar = widget.key().starts_with("Menu/") || widget.key().starts_with("Status/");
            EXPECT_LT(box[0] + box[2], 100 + 784 - (is_in_a_bar ? 0 : 20)) << widget.key();
            EXPECT_LT(box[1] + box[3], 1440) << widget.key();
        }
    }
}

}  // namespace
}  // namespace gnomon::test
