#include "app/window/tracer.h"

#include <gmock/gmock.h>

#include "app/window/desktop_window.h"
#include "tests/layer/control.h"
#include "tests/present/virtual_display.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

/// A tracer with a finished picture of one sphere, whose device can be made to fail.
class FailingDevice : public testing::Test {
protected:
    FailingDevice() {
        state.scene.objects = {{"ball", {dvec3(-1), dvec3(1)}}};
        state.scene.spheres.resize(1);
        state.scene.materials.resize(1);
        state.settings = settings_for(state.scene, 1);
        state.settings.samples = 1;
        state.picture = {32, 32};
        state.devices = list_devices();
        tracer.open({});
        EXPECT_TRUE(draws_a_new_view());
    }

    bool draws_a_new_view() {
        const uint64_t frames = state.status.history.count();
        state.settings.camera.fov += 1;
        while (tracer.step()) {
        }
        return state.status.history.count() > frames && tracer.source().texture != 0;
    }

    /// The layer counts anew when the fault changes, so each gets another code.
    void lose_the_context() { layer.set("FAULT", ++faults % 2 == 0 ? "1:-5:lost" : "1:-6:lost"); }

    Layer layer;
    VirtualDisplay display;
    DesktopWindow window{"test"};
    WindowState state;
    Tracer tracer{window.handle(), state};
    int faults = 0;
};

TEST_F(FailingDevice, AFailedSwitchLeavesTheOldDeviceRunning) {
    lose_the_context();
    tracer.switch_to({0, Route::copy});
    ASSERT_EQ(state.notices.all().size(), 1U);
    EXPECT_THAT(state.notices.all()[0].title, HasSubstr("Cannot use"));
    EXPECT_THAT(state.notices.all()[0].text, HasSubstr("CL_OUT_OF_HOST_MEMORY"));
    EXPECT_EQ(state.status.choice, DeviceChoice{});
    EXPECT_TRUE(draws_a_new_view());
}

TEST_F(FailingDevice, IsRestartedThreeTimesAndThenOnlyOnRequest) {
    for (int restart = 0; restart < 3; ++restart) {
        lose_the_context();
        EXPECT_TRUE(draws_a_new_view());
        EXPECT_THAT(state.notices.all().at(0).title, HasSubstr("was restarted"));
    }
    lose_the_context();
    EXPECT_FALSE(draws_a_new_view());
    EXPECT_THAT(state.notices.all().at(0).title, HasSubstr("keeps failing"));
    EXPECT_FALSE(tracer.pick({16, 16}));

    tracer.switch_to({});
    EXPECT_TRUE(draws_a_new_view());
    EXPECT_TRUE(tracer.pick({16, 16}));
}

TEST_F(FailingDevice, IsRestartedAfterAFailedPick) {
    lose_the_context();
    EXPECT_FALSE(tracer.pick({16, 16}));
    EXPECT_TRUE(tracer.pick({16, 16}));
}

}  // namespace
}  // namespace gnomon::test
