#include <gmock/gmock.h>

#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

/// It aborts the program at any breach of the rules of sharing.
Words strict_layer() {
    return {"OPENCL_LAYERS=" GNOMON_LAYER, "GNOMON_LAYER_SHARING=1"};
}

/// The parameter is the route.
class OnRoute : public DrivenWindow, public testing::WithParamInterface<std::string> {
protected:
    static Words with_route(Words options) {
        options.insert(options.end(), {"--present", GetParam(), "--device", "Portable"});
        return options;
    }
    static Words environment() { return GetParam() == "sharing" ? strict_layer() : Words{}; }
};

INSTANTIATE_TEST_SUITE_P(Window, OnRoute, testing::Values("sharing", "copy"),
                         [](const auto& route) { return route.param; });

TEST_P(OnRoute, ResizingRedrawsAtTheNewSizeEvenAfterThereWasNoRoom) {
    open(with_route({}), environment());
    resize({1, 1});
    settle([](const json& state) { return state["size"] == json{0, 0}; });
    resize({392 + 517, 58 + 131});
    settle([](const json& state) { return state["traced_size"] == json{517, 131}; });
    const json result = quit();
    EXPECT_EQ(result["present"], GetParam());
    EXPECT_EQ(result["size"], (json{517, 131}));
    EXPECT_LE(difference(screenshot(), rendered({"--size", "517x131"})), 1);
}

TEST_P(OnRoute, ClosingInTheMidstOfTracingEndsCleanly) {
    open(with_route({"--size", "1200x1200", "--samples", "100000"}), environment(), false);
    EXPECT_EQ(quit()["present"], GetParam());
    EXPECT_EQ(screenshot_with_menu_bar().size, (Size{1200 + 392, 1200 + 58}));
}

TEST_P(OnRoute, DoubleScaleGrowsThePanelsButNotThePicture) {
    Words variables = environment();
    variables.emplace_back("GNOMON_UI_SCALE=2");
    start(with_route({"--size", "201x103", "--frames", "1"}), variables);
    EXPECT_EQ(outcome()["present"], GetParam());
    EXPECT_EQ(screenshot_with_menu_bar().size, (Size{201 + 784, 103 + 116}));
    EXPECT_LE(difference(screenshot(), rendered({"--size", "201x103"})), 1);
}

TEST_P(OnRoute, ALostContextIsRebuiltWithTheSameSceneAndCamera) {
    Words variables = strict_layer();
    variables.emplace_back("GNOMON_LAYER_LATE_FAULT=2:trace_primary");
    open(with_route({}), variables);
    click("Tabs/Camera");
    type_into("Camera/Eye/X", "3");
    const json state = settle([](const json& now) { return !now["notices"].empty() && camera_in(now).eye.x == 3; });
    EXPECT_THAT(state["notices"][0].get<std::string>(), HasSubstr("was restarted"));
    click("Notices/0/Dismiss");
    EXPECT_EQ(quit()["present"], GetParam());
    EXPECT_LE(difference(screenshot(), rendered({"--eye", "3,0,8"})), 1);
}

using Window = DrivenWindow;

TEST_F(Window, SharingAndCopyShowThePictureThatRenderWrites) {
    const Picture truth = rendered({"--size", "333x251", "--device", "Portable"});
    for (const char* route : {"sharing", "copy"}) {
        start({"--size", "333x251", "--frames", "1", "--present", route, "--device", "Portable"}, strict_layer());
        EXPECT_EQ(outcome()["present"], route);
        EXPECT_EQ(difference(screenshot(), truth), 0) << route;
    }
}

TEST_F(Window, APictureLargerThanTheScreenIsWholeInTheScreenshot) {
    start({"--size", "2001x90", "--frames", "1", "--eye", "-17,0,2", "--target", "-17,0,0"});
    EXPECT_EQ(outcome()["size"], (json{2001, 90}));
    EXPECT_LE(difference(screenshot(), rendered({"--size", "2001x90", "--eye", "-17,0,2", "--target", "-17,0,0"})), 1);
}

TEST_F(Window, TracesItsSamplesAndThenNoMore) {
    open({"--samples", "4"});
    const json rested = settle([](const json& state) { return state["samples"] == 4; });
    click("Tabs/Device");
    wait_for_widget("Device/Trace on");
    EXPECT_EQ(quit()["frames"], rested["frames"]);
}

TEST_F(Window, ATimedRunTracesEveryFrameThoughThePictureIsFinished) {
    start({"--size", "64x48", "--frames", "7"});
    const json result = outcome();
    EXPECT_EQ(result["frames"], 7);
    EXPECT_GT(result["frame_ms"], 0);
}

TEST_F(Window, ATimedRunFailsRatherThanTimeAnotherWorkGroup) {
    start({"--frames", "1", "--work-group", "5000x5000"});
    EXPECT_EQ(program().status(), 1);
    EXPECT_THAT(program().messages(), HasSubstr("5000x5000"));
}

TEST_F(Window, ABadScaleIsRefusedByName) {
    start({}, {"GNOMON_UI_SCALE=big"});
    EXPECT_EQ(program().status(), 1);
    EXPECT_THAT(program().messages(), HasSubstr("GNOMON_UI_SCALE"));
}

TEST(NoDisplay, PointsToTheRenderCommand) {
    Process program({tested_program()}, {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR"});
    EXPECT_EQ(program.status(), 1);
    EXPECT_THAT(program.messages(), testing::AllOf(HasSubstr("no display"), HasSubstr("gnomon render")));
}

}  // namespace
}  // namespace gnomon::test
