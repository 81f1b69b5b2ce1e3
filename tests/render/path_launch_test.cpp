// However paths are launched or shared out, the picture is the same.
#include <gmock/gmock.h>

#include "engine/render/tuning/sweep.h"
#include "tests/layer/control.h"
#include "tests/render/paths.h"

namespace gnomon::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class PathLaunches : public testing::Test {
protected:
    Layer layer;
    Size size{37, 21};
    Settings settings = mixed_path_settings(12);
    Rig rig{mixed_scene()};
};

TEST_F(PathLaunches, AnyGroupStackAndTracerGivesTheSameBits) {
    const std::vector<float> expected = rig.render(settings, size);
    for (const LaunchSettings& launch : {LaunchSettings{}, LaunchSettings{.every_kernel = {Size{1, 1}}},
                                         LaunchSettings{.every_kernel = {Size{7, 3}, Stack::local_memory}},
                                         LaunchSettings{.traversal = Traversal::exhaustive}}) {
        settings.launch = launch;
        rig.renderer.poison_buffers();
        EXPECT_EQ(differences(rig.render(settings, size), expected), 0U);
    }
}

TEST_F(PathLaunches, AMegapixelIsWholeOnASmallDeviceWithAWatchdog) {
    settings.samples = 1;
    const std::vector<float> expected = rig.render(settings, {1024, 1024});
    layer.set("SMALL", "1");
    layer.set("WATCHDOG", "20000");
    settings.launch.every_kernel.group = Size{8, 8};
    EXPECT_EQ(differences(Rig(mixed_scene()).render(settings, {1024, 1024}), expected), 0U);
    EXPECT_THAT(layer.log("truncate"), testing::Not(testing::IsEmpty()));
    EXPECT_THAT(layer.log("refuse"), testing::IsEmpty());
}

TEST_F(PathLaunches, StripsLeaveNoSeamInADenoisedPicture) {
    settings.look.denoise = true;
    settings.samples = 2;
    constexpr Size tall{16, 300};
    const Still whole = render_still(rig.renderer, settings, tall, StillForm::layered);
    Device cramped = rig.context.device();
    cramped.max_allocation = uint64_t{tall.width} * 120 * AOV_COUNT * sizeof(vec4);
    const Context context(cramped);
    Renderer renderer(context);
    renderer.set_scene(mixed_scene());
    const Still tiles = render_still(renderer, settings, tall, StillForm::layered);
    EXPECT_GT(tiles.samples_by_device.at(0), whole.samples_by_device.at(0));
    EXPECT_EQ(differences(tiles.depth, whole.depth), 0U);
    EXPECT_LT(rmse(tiles.values, whole.values), whole.denoiser == "oidn" ? 0.05 : 1e-6);
}

TEST_F(PathLaunches, WhenADeviceFailsTheOtherDoesItsSamplesAgain) {
    settings.samples = 40;
    Rig other(mixed_scene());
    other.render(settings, size);
    const Still expected = render_still(rig.renderer, settings, size, StillForm::layered);
    layer.set("LATE_FAULT", "9:finish_paths");
    const Still still = render_still(std::array{&rig.renderer, &other.renderer}, settings, size, StillForm::layered);
    EXPECT_THAT(still.warnings, ElementsAre(HasSubstr("the others took over")));
    EXPECT_THAT(still.samples_by_device, testing::UnorderedElementsAre(0, 40));
    EXPECT_LT(rmse(still.values, expected.values), 1e-6);
    EXPECT_LT(rmse(still.albedo, expected.albedo), 1e-6);
}

TEST_F(PathLaunches, WhenEveryDeviceRefusesTheReasonIsGiven) {
    Rig other(mixed_scene());
    settings.launch.every_kernel.group = Size{1000, 1000};
    EXPECT_THAT(error_of([&] {
                    render_still(std::array{&rig.renderer, &other.renderer}, settings, size, StillForm::linear);
                }),
                HasSubstr("cannot run 1000x1000"));
}

TEST_F(PathLaunches, AnInterruptedStillHoldsTheSamplesThatItCounts) {
    std::atomic<bool> interrupted = false;
    settings.samples = 1000;
    const auto progress = [&](double fraction_done) { interrupted = fraction_done > 0.004; };
    const Still still = render_still(rig.renderer, settings, size, StillForm::linear, {progress, {}, &interrupted});
    EXPECT_THAT(still.samples, testing::AllOf(testing::Gt(4), testing::Lt(100)));
    settings.samples = still.samples;
    EXPECT_EQ(differences(still.values, rig.render(settings, size)), 0U);
}

TEST_F(PathLaunches, TheSweepTunesEveryStage) {
    layer.set("SMALL", "1");
    Rig small(mixed_scene());
    settings.look.denoise = true;
    Sweep sweep(small.renderer, settings, {16, 12}, {.repeats = 1});
    while (sweep.step()) {
    }
    for (const Trial& trial : sweep.trials()) EXPECT_FALSE(trial.differs()) << trial.kernel;
    for (const char* kernel : {"start_paths", "extend_paths", "scatter_paths", "connect_paths", "gather_light",
                               "finish_paths", "note_guides", "reproject", "gauge_noise", "smooth_light"})
        EXPECT_TRUE(sweep.chosen(kernel) != nullptr && sweep.chosen(kernel)->usable()) << kernel;
}

TEST_F(PathLaunches, SamplesThatGoTogetherGiveWhatTheyGiveAlone) {
    // Six samples of this fill a CPU's queues twice over, and leave a last strip of odd rows.
    size = {331, 139};
    settings.transport.bounces = 1;
    settings.lighting.ground.reset();
    settings.floor = true;
    const auto sums = [&](uint32_t together) {
        Film film;
        film.reset(rig.context, size, {0, size.height}, {.aovs = true, .shadows = true});
        rig.renderer.device().launcher().run([&] {
            for (uint32_t first = 0; first < 6; first += together)
                rig.renderer.add_sample(settings, film, film.rows, {first}, together);
        });
        std::vector<float> values(size.area() * 4 * (2 + AOV_COUNT));
        film.pixels.read_as(std::span(values).first(4 * size.area()));
        film.shadows.read_as(std::span(values).subspan(4 * size.area(), 4 * size.area()));
        film.aovs.read_as(std::span(values).subspan(8 * size.area()));
        return values;
    };
    const std::vector<float> alone = sums(1);
    const auto shadows = std::span(alone).subspan(4 * size.area(), 4 * size.area());
    ASSERT_GT(*std::max_element(shadows.begin(), shadows.end()), 0.01);
    EXPECT_EQ(differences(sums(6), alone), 0);
}

}  // namespace
}  // namespace gnomon::test
