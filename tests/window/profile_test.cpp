#include "tests/window/driven_window.h"

namespace gnomon::test {
namespace {

using WhyPanel = DrivenWindow;

TEST_F(WhyPanel, MeasuresTheChosenKernelInItsOwnShapeAndLinksPixelsWithBars) {
    open({"--size", "420x1000", "--work-group", "7x3", "--walk", "plain"});
    click("Tabs/Tuning");
    click("Work-group/Kernel");
    click("Work-group/Kernel/2");
    EXPECT_TRUE(
        wait_until([](const json& now) { return now["widgets"].contains("Why/Measure"); })["profile"].is_null());

    click("Why/Overlay/Imbalance");
    const json state = settle([](const json& now) { return now["profile"].is_object(); });
    EXPECT_EQ(state["profile"]["kernel"], "trace_shadows");
    EXPECT_EQ(state["profile"]["group"], (json{7, 3}));
    EXPECT_EQ(state["profile"]["groups"], 60 * 334);
    wait_for_widget("Legend/Left");
    point_at(7 * 20 + 1, 3 * 100 + 1);
    wait_until([](const json& now) { return now["profile"]["hovered"] == 60 * 100 + 20; });

    click("Why/Timeline");
    wait_for_widget("Groups/Bars");
    settle([](const json& now) { return now["profile"].is_object() && now["profile"]["groups"] < 60 * 334; });
    click("Why/Measure");
    settle([](const json& now) { return now["profile"].is_null() && !now["widgets"].contains("Groups/Bars"); });
    quit();
}

}  // namespace
}  // namespace gnomon::test
