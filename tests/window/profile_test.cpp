#include "app/viewport/profile_images.h"
#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

using WhyPanel = DrivenWindow;

TEST_F(WhyPanel, MeasuresTheChosenKernelInItsOwnShapeAndLinksPixelsWithBars) {
    open({"--size", "420x900", "--work-group", "7x3", "--walk", "plain"});
    click("Tabs/Tuning");
    click("Work-group/Kernel");
    click("Work-group/Kernel/2");
    EXPECT_TRUE(wait_until([](const json& now) { return now["widgets"].contains("Why/Measure"); })["profile"].is_null());

    click("Why/Overlay/Imbalance");
    const json state = settle([](const json& now) { return now["profile"].is_object(); });
    EXPECT_EQ(state["profile"]["kernel"], "trace_shadows");
    EXPECT_EQ(state["profile"]["group"], (json{7, 3}));
    EXPECT_EQ(state["profile"]["groups"], 60 * 300);
    wait_for_widget("Legend/Left");
    point_at(7 * 20 + 1, 3 * 100 + 1);
    wait_until([](const json& now) { return now["profile"]["hovered"] == 60 * 100 + 20; });

    click("Why/Timeline");
    wait_for_widget("Groups/Bars");
    settle([](const json& now) { return now["profile"].is_object() && now["profile"]["groups"] < 60 * 300; });
    click("Why/Measure");
    settle([](const json& now) { return now["profile"].is_null() && !now["widgets"].contains("Groups/Bars"); });
    quit();
}

TEST(GroupTimeline, APixelShowsTheLongestGroupThatFallsOnItInItsUnitsRow) {
    LaunchProfile profile;
    profile.add_launch(std::vector<GroupTime>{{.unit = 0, .start = 0, .end = 0.01F},
                                              {.unit = 0, .start = 0.01F, .end = 2},
                                              {.unit = 1, .start = 0, .end = 1},
                                              {.unit = 1, .start = 1, .end = 8}});
    const TimelineImage image = timeline_image(profile, {4, 2}, true);
    constexpr uint32_t none = TimelineImage::no_group;
    EXPECT_EQ(image.groups, (std::vector<uint32_t>{1, none, none, none, 3, 3, 3, 3}));
    EXPECT_EQ(image.colors.back(), tail_color);
    EXPECT_NE(image.colors.front(), tail_color);
}

}  // namespace
}  // namespace gnomon::test
