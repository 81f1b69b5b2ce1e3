// Orthographic cameras, sections, and the shadows that a plane catches.
#include <gmock/gmock.h>

#include <numbers>

#include "engine/render/device/physical_sky.h"
#include "engine/render/inspect/probe.h"
#include "engine/render/session/exposure_meter.h"
#include "tests/render/rig.h"

namespace gnomon::test {
namespace {

constexpr Size drawing_size{40, 40};
using std::numbers::pi;

/// 8 across, from a height of 10. The picture's right is +X, and its down +Z.
Camera plan() {
    return {.eye = {0, 10, 0}, .orthographic = 8};
}

/// Calls `check` with the X and Z of each pixel of the plan, and its index.
void for_each_place(const std::function<void(double, double, size_t)>& check) {
    for (uint32_t y = 0; y < drawing_size.height; ++y) {
        for (uint32_t x = 0; x < drawing_size.width; ++x)
            check(0.2 * (x + 0.5) - 4, 0.2 * (y + 0.5) - 4, y * drawing_size.width + x);
    }
}

/// A level square of side 2.
Mesh roof(double height) {
    return floor_mesh(1).placed(1, 0, {0, height, 0});
}

TEST(Drawings, APlansDepthCountsFromThePlaneThroughTheEye) {
    Scene scene = scene_of({floor_mesh(5)});
    add_sphere(scene, {1, 2, -1}, 1.5);
    Rig rig(scene);
    for (const TraversalMethod method : {TraversalMethod::plain, TraversalMethod::beam}) {
        Settings settings = sunlit(plan(), {0, 1, 0}, View::depth);
        settings.launch.every_kernel.walk = method;
        const std::vector<float> depth = rig.render(settings, drawing_size);
        for_each_place([&](double x, double z, size_t pixel) {
            const double rise = 2.25 - (x - 1) * (x - 1) - (z + 1) * (z + 1);
            EXPECT_NEAR(depth[pixel], rise > 0 ? 8 - std::sqrt(rise) : 10, 1e-4) << x << ' ' << z;
        });
    }
}

TEST(Drawings, WhatASectionTakesAwayIsNotSeenAndStillCastsItsShadow) {
    Rig rig(scene_of({floor_mesh(5), roof(3)}));
    Settings settings = sunlit(plan(), {1, 1.5, 0});
    settings.camera.section = {{0, 1, 0}, {0, 2, 0}};
    const auto is_lit = [](double x, double z) { return std::abs(x + 2) > 1 || std::abs(z) > 1; };
    const std::vector<float> shadow = rig.render(settings, drawing_size);
    settings.view = View::depth;
    const std::vector<float> depth = rig.render(settings, drawing_size);
    settings.view = View::shaded;
    const std::vector<float> direct = rig.render(settings, drawing_size);
    settings.transport = {.mode = Mode::path, .bounces = 0};
    const std::vector<float> paths = rig.render(settings, drawing_size);
    for_each_place([&](double x, double z, size_t pixel) {
        EXPECT_EQ(shadow[pixel], is_lit(x, z) ? 1 : 0);
        EXPECT_FLOAT_EQ(depth[pixel], 10);
        EXPECT_EQ(direct[3 * pixel] > 0, is_lit(x, z));
        EXPECT_NEAR(paths[3 * pixel], direct[3 * pixel], 1e-4);
    });
    const Probe probe = probe_pixel(rig.renderer, settings, drawing_size, {10, 20});
    EXPECT_EQ(probe.hit.value().object, 0);
    EXPECT_NEAR(probe.lights.at(0).blocker.value().position.x, 0.1, 1e-4);
    EXPECT_EQ(object_at(rig.renderer, settings.camera, drawing_size, {20, 20}).value().object, 0);
}

TEST(Drawings, AnySectionCutsWhereTheFormulaSaysInPerspectiveToo) {
    Scene scene;
    add_sphere(scene, dvec3(0), 1);
    Rig rig(scene);
    Dice dice(3);
    for (int trial = 0; trial < 12; ++trial) {
        const Section section{dice.in_cube(0.4), dice.direction()};
        const Camera camera{.eye = 4.0 * dice.direction(), .orthographic = trial % 2 * 2.5, .section = section};
        const std::vector<float> depth = rig.render(sunlit(camera, {0, 1, 0}, View::depth), drawing_size);
        size_t wrong = 0;
        for (uint32_t pixel = 0; pixel < drawing_size.area(); ++pixel) {
            const Sightline line = sightline_through(
                camera, drawing_size, dvec2(pixel % drawing_size.width, pixel / drawing_size.width) + 0.5);
            const double middle = -glm::dot(line.origin, line.direction);
            const double half = std::sqrt(1 + middle * middle - glm::dot(line.origin, line.origin));
            double nearest = HUGE_VAL;
            for (const double t : {middle + half, middle - half}) {
                if (glm::dot(line.origin + t * line.direction - section.point, section.normal) < 0) nearest = t;
            }
            wrong += depth[pixel] == nearest || std::abs(depth[pixel] - nearest) < 1e-3 ? 0 : 1;
        }
        EXPECT_LE(wrong, 1) << trial;
    }
}

TEST(Drawings, AWallThatIsSeenOnEdgeShowsAsALineForTheEyeOnly) {
    Rig rig(scene_of({floor_mesh(5), quad({1, 0, -5}, {0, 3, 0}, {0, 0, 10})}));
    Settings settings = sunlit(plan(), {0, 1, 0}, View::shaded);
    settings.camera.section = {{0, 1, 0}, {0, 1, 0}};
    const Still still = render_still(rig.renderer, settings, drawing_size, StillForm::for_eye);
    const std::vector<float> values = rig.render(settings, drawing_size);
    for_each_place([&](double x, double /*z*/, size_t pixel) {
        EXPECT_EQ(still.rgba[4 * pixel] < 20, std::abs(x - 1) < 0.15) << x;
        EXPECT_EQ(values[3 * pixel], values[0]);
    });
}

TEST(ShadowCatcher, AClearGroundKeepsTheShareOfLightThatItHasLost) {
    Rig rig(scene_of({roof(3)}));
    Settings settings = sunlit(plan(), {1, 1.5, 0}, View::shaded);
    settings.lighting.ground = Ground{0};
    settings.lighting.environment = {EnvironmentKind::uniform, vec3(0.25F)};
    settings.transparent = true;
    const double of_sun = settings.lighting.lights[0].intensity * 1.5 / std::hypot(1, 1.5);
    const double lost = of_sun / (of_sun + 0.25 * pi);
    const Still layered = render_still(rig.renderer, settings, drawing_size, StillForm::layered);
    const Still shown = render_still(rig.renderer, settings, drawing_size, StillForm::for_eye);
    for_each_place([&](double x, double z, size_t pixel) {
        const bool is_roof = std::abs(x) < 1 && std::abs(z) < 1;
        const double shadow = std::abs(x + 2) < 1 && std::abs(z) < 1 ? lost : 0;
        EXPECT_NEAR(layered.coverage[pixel], is_roof ? 1 : shadow, 1e-5);
        EXPECT_EQ(layered.values[3 * pixel] > 0, is_roof);
        EXPECT_NEAR(shown.rgba[4 * pixel + 3], 255 * (is_roof ? 1 : 1.055 - 1.055 * std::pow(1 - shadow, 1 / 2.4)), 1);
    });
}

TEST(ShadowCatcher, InPathModeItLosesTheSkyThatADiscWouldHide) {
    Scene scene;
    add_sphere(scene, {0, 2, 0}, 1);
    Rig rig(scene);
    Settings settings{
        .camera = plan(), .transport = {.mode = Mode::path, .bounces = 0}, .transparent = true, .samples = 256};
    settings.lighting = {.environment = {EnvironmentKind::uniform}, .ground = Ground{0}};
    const Still still = render_still(rig.renderer, settings, drawing_size, StillForm::layered);
    for_each_place([&](double x, double z, size_t pixel) {
        // A sphere's form factor is its radius over its distance, squared, times the cosine.
        if (std::hypot(x, z) > 1.2) {
            EXPECT_NEAR(still.coverage[pixel], 2 / std::pow(x * x + z * z + 4, 1.5), 0.025);
        }
    });
}

TEST(ShadowCatcher, TheFloorChangesNothingButTheBackgroundForTheEye) {
    Rig rig(scene_of({box({-1, 0, -1}, {1, 2, 1})}));
    for (const Mode mode : {Mode::direct, Mode::path}) {
        Settings bare = sunlit(plan(), {1, 1, 0}, View::shaded);
        bare.lighting.environment = {};
        bare.transport.mode = mode;
        Settings staged = bare;
        staged.floor = true;
        EXPECT_EQ(differences(rig.render(staged, drawing_size), rig.render(bare, drawing_size)), 0);
        EXPECT_EQ(render_still(rig.renderer, staged, drawing_size, StillForm::layered).values,
                  rig.render(bare, drawing_size));
        const auto shown = [&](const Settings& settings) {
            return render_still(rig.renderer, settings, drawing_size, StillForm::for_eye).rgba;
        };
        const auto at = [](size_t x) { return 4 * (20 * drawing_size.width + x); };
        EXPECT_EQ(shown(staged)[at(20)], shown(bare)[at(20)]);
        EXPECT_GT(shown(staged)[at(38)], shown(bare)[at(38)] + 20);
        EXPECT_LT(shown(staged)[at(12)], shown(staged)[at(38)] - 40);
        bare.view = staged.view = View::shadow;
        EXPECT_EQ(shown(staged), shown(bare));
    }
}

TEST(AutomaticExposure, BringsADarkPictureToOneBrightnessAndLeavesOthersAlone) {
    Rig rig(scene_of({floor_mesh(50)}));
    Settings settings = sunlit(plan(), {0, 1, 0}, View::shaded);
    settings.look.auto_exposure = true;
    const auto stops_under = [&](double intensity) {
        settings.lighting.lights[0].intensity = intensity;
        return metered_adaptation(rig.renderer, settings, drawing_size);
    };
    EXPECT_EQ(stops_under(3), 0);
    EXPECT_EQ(stops_under(0), 0);
    EXPECT_LT(stops_under(300), -4);
    EXPECT_NEAR(stops_under(0.001) - stops_under(0.008), 3, 1e-3);
    const float linear = rig.render(settings, drawing_size).front();
    EXPECT_NEAR(linear * std::exp2(render_still(rig.renderer, settings, drawing_size, StillForm::for_eye).exposure),
                0.07, 1e-3);
    settings.look.auto_exposure = false;
    EXPECT_EQ(stops_under(0.001), 0);
}

TEST(PhysicalSky, HasThePapersZenithAndPerezsSpreadAroundTheSun) {
    Rig rig(scene_of({}));
    const dvec3 sun = glm::normalize(dvec3(1, std::sqrt(2.0), -1));
    const auto radiance_toward = [&](const dvec3& direction) {
        Settings settings = sunlit({.eye = dvec3(0), .target = direction}, sun, View::shaded);
        settings.lighting.environment = {EnvironmentKind::physical};
        const std::vector<float> rgb = rig.render(settings, {1, 1});
        return vec3(rgb[0], rgb[1], rgb[2]);
    };
    // By hand from the paper's appendix, for a turbidity of 3 and the sun at 45 degrees: 7.32 kcd/m² in the zenith.
    const vec3 zenith = radiance_toward({0, 1, 0});
    EXPECT_NEAR(luminance(zenith), 0.03 * 7.32, 0.004);
    EXPECT_GT(zenith.b, 2 * zenith.r);
    const auto perez = [&](const dvec3& unit) {
        const double angle = std::acos(glm::dot(unit, sun));
        return (1 - 0.9269 * std::exp(-0.6387 / unit.y)) *
               (1 + 5.257 * std::exp(-2.2153 * angle) + 0.1693 * std::pow(std::cos(angle), 2));
    };
    Dice dice(5);
    for (int trial = 0; trial < 8; ++trial) {
        dvec3 direction = dice.direction();
        direction = glm::normalize(dvec3(direction.x, std::abs(direction.y) + 0.1, direction.z));
        EXPECT_NEAR(luminance(radiance_toward(direction)) / luminance(zenith), perez(direction) / perez({0, 1, 0}),
                    0.05);
    }
    EXPECT_LT(luminance(map_of({.sun_height = -0.3}).texels.front()), 1e-4);
}

}  // namespace
}  // namespace gnomon::test
