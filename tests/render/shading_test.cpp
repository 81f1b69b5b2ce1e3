#include <gmock/gmock.h>

#include <numbers>

#include "tests/render/rig.h"

namespace gnomon::test {
namespace {

using std::numbers::pi;
using testing::Each;
using testing::FloatNear;

const Camera from_above{{0, 4, 0}, {0, 0, 0}, {0, 0, -1}, 2 * glm::degrees(std::atan(0.25))};  // sees -1 to 1

double encoded(double linear) {
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

TEST(Shading, DepthIsTheDistanceAlongEachRayWithTheTopRowFirst) {
    const Camera camera{{1, 2, 3}, {0, 1.5, 0}, {0, 1, 0}, 60};
    const Size size{31, 20};
    const std::vector<float> depth =
        Rig(scene_of({floor_mesh(1e4)})).render(sunlit(camera, {0, 1, 0}, View::depth), size);
    for (uint32_t y = 0; y < size.height; ++y) {
        for (uint32_t x = 0; x < size.width; ++x) {
            const double fall = -direction_through(camera, size, {x + 0.5, y + 0.5}).y;
            const float value = depth[y * size.width + x];
            ASSERT_TRUE(fall > 0 ? std::abs(value * fall - 2) < 1e-3 : value == HUGE_VALF) << x << "," << y;
        }
    }
    EXPECT_EQ(depth.front(), HUGE_VALF);
}

TEST(Shading, SunAndLampFollowLambertAndTheInverseSquare) {
    Rig rig(scene_of({floor_mesh(10)}));
    Settings settings = sunlit(from_above, {3, 4, 0}, View::shaded);
    EXPECT_THAT(rig.render(settings, {3, 3}), Each(FloatNear(0.7 / pi * 3 * 0.8, 1e-5)));
    settings.lighting.lights = {{.kind = LightKind::point, .position = {0, 3, 4}, .intensity = 50}};
    EXPECT_THAT(rig.render(settings, {1, 1}), Each(FloatNear(0.7 / pi * 50 / 25 * 0.6, 1e-5)));
}

TEST(Shading, TheSkyKeepsShadowsReadable) {
    Rig rig(scene_of({floor_mesh(10), floor_mesh(10).placed(1, 0, {0, 5, 0})}));
    Settings settings = sunlit(from_above, {0, 1, 0}, View::shaded);
    EXPECT_THAT(rig.render(settings, {2, 2}), Each(0));
    settings.lighting.environment = {};
    EXPECT_THAT(rig.render(settings, {2, 2}), Each(testing::AllOf(testing::Gt(0.1F), testing::Lt(0.7 / pi * 3))));
}

TEST(Shading, NormalsAreInterpolatedAndSpheresAreRound) {
    Scene sphere;
    add_sphere(sphere, {0, 0, 0}, 1);
    const Camera camera{{0, 0, 5}, {0, 0, 0}, {0, 1, 0}, 12};
    const Settings settings = sunlit(camera, {0, 1, 0}, View::normal);
    const std::vector<float> exact = Rig(sphere).render(settings, {16, 16});
    const std::vector<float> smooth = Rig(scene_of({ball(16)})).render(settings, {16, 16});
    for (size_t i = 0; i < 256; ++i) {
        const dvec3 d = direction_through(camera, {16, 16}, dvec2(i % 16, i >> 4U) + 0.5);
        const dvec3 truth = camera.eye + d * (-5 * d.z - std::sqrt(25 * d.z * d.z - 24));
        for (int axis = 0; axis < 3; ++axis) {
            ASSERT_NEAR(exact[3 * i + axis], truth[axis], 1e-4);
            ASSERT_NEAR(smooth[3 * i + axis], truth[axis], 0.015);  // flat facets are off by up to 0.1
        }
    }
}

TEST(Shading, TexturesLandTheRightWayUpInLinearColour) {
    const Texture corners{"", {2, 2}, {255, 0, 0, 255, 0, 128, 0, 255, 0, 0, 255, 255, 10, 60, 200, 255}};
    Scene scene = scene_of({quad({-1, 0, -1}, {2, 0, 0}, {0, 0, 2})}, {corners});
    scene.materials[0] = {.color = vec3(1), .unlit = true, .color_map = {.texture = 0}};
    const std::vector<float> picture = Rig(scene).render(sunlit(from_above, {0, 1, 0}, View::shaded), {2, 2});
    for (size_t i = 0; i < picture.size(); ++i) EXPECT_NEAR(encoded(picture[i]), corners.rgba[i / 3 * 4 + i % 3], 0.3);
}

TEST(Shading, AFarTextureBlursToItsMeanInsteadOfShimmering) {
    Texture checks{"", {64, 64}, std::vector<uint8_t>(size_t{4} * 64 * 64, 255)};
    for (size_t i = 0; i < checks.rgba.size(); ++i) checks.rgba[i] = i % 4 == 3 || (i / 4 + i / 256) % 2 == 0 ? 255 : 0;
    Scene scene = scene_of({quad({-1, 0, -1}, {2, 0, 0}, {0, 0, 2})}, {checks});
    scene.materials[0] = {.color = vec3(1), .unlit = true, .color_map = {.texture = 0}};
    EXPECT_THAT(Rig(scene).render(sunlit(from_above, {0, 1, 0}, View::shaded), {7, 7}), Each(FloatNear(0.5, 0.05)));
}

TEST(Shading, SamplesConvergeToTheShareOfThePixelThatIsCovered) {
    Scene scene = scene_of({{{{-1, 0, -1}, {0.5, 0, -1}, {-1, 0, 0.6}}, {{0, 1, 2}}}});
    scene.materials[0] = {.color = vec3(1), .unlit = true};
    Settings settings = sunlit(from_above, {0, 1, 0}, View::shaded);
    settings.samples = 1024;
    // Independent random samples would be off by 0.014.
    EXPECT_NEAR(Rig(scene).render(settings, {1, 1})[0], 1.5 * 1.6 / 2 / 4, 0.004);
}

TEST(Shading, ThePictureIsExposedToneMappedAndEncodedAsSrgb) {
    Rig rig({});
    Settings settings = sunlit(from_above, {0, 1, 0}, View::shaded);
    const auto shown = [&](const vec3& light) {
        settings.lighting.environment.color = light;
        return render_still(rig.renderer, settings, {1, 1}, StillForm::for_eye).rgba;
    };
    settings.look = {.exposure = 1, .tone_map = ToneMap::none};
    const std::vector<uint8_t> plain = shown({0.001F, 0.1F, 3});
    EXPECT_NEAR(plain[0], encoded(0.002), 0.75);
    EXPECT_NEAR(plain[1], encoded(0.2), 0.75);
    EXPECT_THAT(std::span(plain).subspan(2)[0], 255);
    for (const ToneMap curve : {ToneMap::neutral, ToneMap::filmic}) {
        settings.look = {.tone_map = curve};
        EXPECT_LT(shown(vec3(1))[0], shown(vec3(2))[0]) << "bright light must not clip";
        EXPECT_EQ(shown(vec3(1e5F))[0], 255);
    }
}

}  // namespace
}  // namespace gnomon::test
