#include "engine/render/session/live_picture.h"

#include <gtest/gtest.h>

#include "tests/render/rig.h"

namespace gnomon::test {
namespace {

class BufferDisplay : public Display {
public:
    BufferDisplay(const Context& context, Size capacity) : bytes_(context, 4 * capacity.area(), "a display") {}

    void draw(Size picture, const Drawing& drawing) override {
        drawing.enqueue({bytes_.handle()});
        shown = bytes_.read(4 * picture.area());
    }

    std::vector<uint8_t> shown;

private:
    Buffer<uint8_t> bytes_;
};

struct Live : testing::Test {
    int run_until_idle() {
        int pictures = 0;
        do {
            pictures += live.step(settings, size, display) ? 1 : 0;
        } while (!live.finished());
        return pictures;
    }

    /// As the kernel itself counts them.
    double primary_rays() const {
        for (const PassTime& pass : live.report().passes) {
            if (pass.name == "trace_primary") return pass.rays;
        }
        return 0;
    }

    Size size{400, 300};
    Settings settings = mixed_settings();
    Rig rig{mixed_scene()};
    BufferDisplay display{rig.context, size};
    LivePicture live{rig.renderer};
};

TEST_F(Live, StartsSmallThenRefinesToTheStillAndIdles) {
    settings.samples = 1;
    ASSERT_TRUE(live.step(settings, size, display));
    EXPECT_LT(live.report().size.width, size.width);
    run_until_idle();
    EXPECT_EQ(display.shown, render_still(rig.renderer, settings, size, StillForm::for_eye).rgba);

    rig.renderer.device().launcher().clear_times();
    EXPECT_FALSE(live.step(settings, size, display));
    EXPECT_TRUE(rig.renderer.device().launcher().times().empty());
}

TEST_F(Live, ANewExposureKeepsTheSamplesAndAMoveDropsThem) {
    settings.samples = 3;
    run_until_idle();
    const std::vector<uint8_t> before = display.shown;
    settings.look.exposure = -1;
    EXPECT_TRUE(live.step(settings, size, display));
    EXPECT_TRUE(live.finished());
    EXPECT_LT(display.shown[0], before[0]);

    settings.camera.eye.x += 1;
    EXPECT_TRUE(live.step(settings, size, display));
    EXPECT_EQ(live.report().samples, 1);
}

TEST_F(Live, ANewTreeKeepsTheSamplesUnlessItsStepsAreShown) {
    settings.samples = 2;
    for (const View view : {View::shaded, View::steps}) {
        settings.view = view;
        run_until_idle();
        rig.renderer.device().rebuild_tree();
        EXPECT_EQ(live.step(settings, size, display), view == View::steps);
    }
}

TEST_F(Live, CountsTheRaysOfEachPass) {
    settings = sunlit({{0, 1, 2}, {0, 0, 2}, {0, 0, -1}, 10}, {0, 1, 0});  // nothing but floor
    live.full_frame(settings, size, display);
    ASSERT_EQ(live.report().passes.size(), 4);
    EXPECT_EQ(live.report().passes[0].rays, size.area());
    EXPECT_EQ(live.report().passes[1].rays, size.area());
    settings.lighting.lights[0].direction.y = -1;
    live.full_frame(settings, size, display);
    EXPECT_EQ(live.report().passes[1].rays, 0);
}

TEST_F(Live, EveryFullFrameOfEveryViewTracesEveryPixel) {
    size = {24, 18};
    settings = sunlit(settings.camera, {1, 3, 1});
    for (const ViewInfo& view : all_views()) {
        if (is_users(view.view)) continue;
        settings.view = view.view;
        for (int frame = 0; frame < 3; ++frame) {
            live.full_frame(settings, size, display);
            EXPECT_EQ(primary_rays(), size.area()) << view.name << ", frame " << frame;
        }
    }
}

TEST_F(Live, AFullFrameTracesTheSplitAndTheInsetOfAFinishedPictureAndLeavesItsValues) {
    size = {24, 18};
    settings = sunlit(settings.camera, {1, 3, 1}, View::depth);
    settings.compare = View::normal;
    for (const bool has_inset : {true, false}) {
        settings.light_inset = has_inset;
        run_until_idle();
        for (int frame = 0; frame < 2; ++frame) {
            live.full_frame(settings, size, display);
            EXPECT_EQ(primary_rays(), size.area()) << has_inset;
        }
    }
    EXPECT_EQ(display.shown, render_still(rig.renderer, settings, size, StillForm::for_eye).rgba);
}

TEST_F(Live, RefiningTracesAConstantViewOnlyOnce) {
    size = {24, 18};
    settings.samples = 3;
    settings.compare = View::depth;
    run_until_idle();
    EXPECT_EQ(primary_rays(), size.area() / 2);
}

}  // namespace
}  // namespace gnomon::test
