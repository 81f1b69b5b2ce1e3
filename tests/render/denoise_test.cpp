#include <gtest/gtest.h>

#include "engine/render/film/sums.h"
#include "engine/render/session/live_picture.h"
#include "tests/render/paths.h"

namespace gnomon::test {
namespace {

constexpr Size noisy_size{64, 48};

class Denoising : public testing::Test, protected Display {
protected:
    Denoising() {
        settings.camera = {{0, 1, 3}, {0, 0.6, 0}};
        settings.lighting = {
            .lights = {{.kind = LightKind::sphere, .position = {1, 2, 1}, .intensity = 4, .radius = 0.7}}};
    }

    static Scene room() {
        Scene scene = scene_of({box({-2, 0, -2}, {2, 3, 4}), box({-0.6, 0, -0.5}, {0.4, 1, 0.5})});
        scene.materials[1].color = {0.8F, 0.1F, 0.1F};
        return scene;
    }

    void draw(Size /*picture*/, const Drawing& drawing) override { drawing.enqueue({screen.handle()}); }

    std::vector<float> shown() const {
        const std::vector<uint8_t> bytes = screen.read(screen.size());
        return {bytes.begin(), bytes.end()};
    }

    Settings settings = mixed_path_settings(4);
    Rig rig{room()};
    Buffer<uint8_t> screen{rig.context, 4 * noisy_size.area(), "a test"};
};

TEST_F(Denoising, BringsAStillNearerToTheTruthAndKeepsItsBrightness) {
    const std::vector<float> noisy = rig.render(settings, noisy_size);
    settings.look.denoise = true;
    const std::vector<float> smooth = rig.render(settings, noisy_size);
    settings.look.denoise = false;
    settings.samples = 256;
    const std::vector<float> truth = rig.render(settings, noisy_size);
    EXPECT_LT(rmse(smooth, truth), 0.55 * rmse(noisy, truth));
    EXPECT_NEAR(mean_of(smooth) / mean_of(truth), 1, 0.03);
}

TEST_F(Denoising, AFireflyLeavesNoMark) {
    settings.look.denoise = true;
    Film film;
    film.reset(rig.context, noisy_size, {0, noisy_size.height}, {.aovs = true});
    Launcher& launcher = rig.renderer.device().launcher();
    const auto resolved = [&](uint32_t samples) {
        launcher.run([&] { rig.renderer.resolve(settings, film, samples, {screen.handle()}); });
        return shown();
    };
    for (const uint32_t samples : {1U, 16U}) {
        launcher.run([&] {
            for (uint32_t i = 0; i < samples; ++i) rig.renderer.add_sample(settings, film, film.rows, {i});
        });
        const std::vector<float> clean = resolved(samples);
        FilmSums sums = read_sums(film, samples);
        const size_t pixel = noisy_size.width * (noisy_size.height / 4) + noisy_size.width / 2;
        for (int i = 0; i < 3; ++i) {
            sums.pixels[pixel][i] += 1e4F;
            sums.aovs[AOV_COUNT * pixel + AOV_SQUARES][i] += 1e8F;
        }
        write_sums(sums, film);
        EXPECT_LT(rmse(resolved(samples), clean), 0.5) << samples;
    }
}

TEST_F(Denoising, AMovingPictureGainsFromItsHistoryUntilTheLightChanges) {
    settings.look.denoise = true;
    LivePicture moving(rig.renderer);
    for (int frame = 0; frame < 16; ++frame) {
        settings.camera.eye.x += 0.02;
        moving.full_frame(settings, noisy_size, *this);
    }
    const std::vector<float> with_history = shown();

    Settings darker = settings;
    darker.lighting.lights[0].intensity = 0;
    darker.camera.eye.x += 0.02;
    moving.full_frame(darker, noisy_size, *this);
    EXPECT_EQ(mean_of(shown()), 255.0 / 4);  // opaque black

    moving.full_frame(settings, noisy_size, *this);
    const std::vector<float> without = shown();
    settings.look.denoise = false;
    settings.samples = 256;
    const std::vector<uint8_t> bytes = render_still(rig.renderer, settings, noisy_size, StillForm::for_eye).rgba;
    const std::vector<float> truth(bytes.begin(), bytes.end());
    EXPECT_LT(rmse(with_history, truth), 0.75 * rmse(without, truth));
}

}  // namespace
}  // namespace gnomon::test
