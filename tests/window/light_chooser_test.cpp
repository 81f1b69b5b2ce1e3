#include "app/viewer/light_chooser.h"

#include <gtest/gtest.h>

namespace gnomon::test {
namespace {

/// A sun and a lamp that is a fifth as bright.
class ChosenLight : public testing::Test {
protected:
    ChosenLight() { state.editor.open({Scene(), {.lighting = {.lights = std::vector<Light>(2)}}}); }

    void pin(uint32_t x) {
        state.workspace.probe.pin = Pin{.pixel = {x, 0}};
        chooser.follow(state);
    }
    size_t answer(double sun_seen, double lamp_seen, double lamp = 0.2) {
        const Probe probe{.hit = SurfaceHit(),
                          .lights = {{.index = 0, .visible_fraction = sun_seen, .irradiance = 1},
                                     {.index = 1, .visible_fraction = lamp_seen, .irradiance = lamp}}};
        state.status.probe = std::make_shared<ProbeResult>(ProbeResult{*state.workspace.probe.pin, probe});
        chooser.follow(state);
        return state.editor.settings().light;
    }
    void pick(size_t light) {
        state.editor.change([&](Settings& settings) { settings.light = light; });
        chooser.follow(state);
    }

    ViewerState state;
    LightChooser chooser;
};

TEST_F(ChosenLight, IsTheOneWhoseShadowIsDarkestOrElseTheBrightest) {
    pin(1);
    EXPECT_EQ(answer(1, 0), 1);
    pin(2);
    EXPECT_EQ(answer(0, 0), 0);
    pin(3);
    EXPECT_EQ(answer(1, 1, 5), 1);
    pin(4);
    EXPECT_EQ(answer(1, 0, 0.001), 0);
}

TEST_F(ChosenLight, StaysAsPickedByHandForThatPin) {
    pin(1);
    pick(1);
    EXPECT_EQ(answer(0, 1), 1);
    pin(2);
    EXPECT_EQ(answer(0, 1), 0);
    // As after a double-click.
    pin(1);
    EXPECT_EQ(answer(0, 1), 1);
    pick(0);
    EXPECT_EQ(answer(1, 0), 0);
}

}  // namespace
}  // namespace gnomon::test
