// The environment's shadows against form factors, the sun of a panorama, and materials that take no light.
#include <gmock/gmock.h>

#include <numbers>

#include "engine/render/film/legend.h"
#include "engine/render/inspect/probe.h"
#include "engine/scene/file_settings.h"
#include "tests/render/floor_view.h"
#include "tests/render/paths.h"

namespace gnomon::test {
namespace {

using testing::Each;
using testing::FloatNear;
using testing::HasSubstr;

using std::numbers::pi;
const Camera at_origin{{0, 0.5, 0.5}, {0, 0, 0}, {0, 1, 0}, 0.01};

Scene white(Scene scene) {
    for (Material& material : scene.materials) material.color = vec3(1);
    return scene;
}

Scene under_a_ball(const dvec3& center, double radius) {
    Scene scene = scene_of({floor_mesh(1e3)});
    add_sphere(scene, center, radius);
    scene.objects[1].name = "ball";
    return white(scene);
}

/// The shaded view under a white sky, the `sky` view and the probe must all give this sky fraction.
void expect_open_fraction(const Scene& scene, double expected) {
    Rig rig(scene);
    Settings settings = path_settings(1, 0);
    settings.camera = at_origin;
    settings.transport = {};
    EXPECT_THAT(rig.render(settings, {2, 2}), Each(FloatNear(1, 1e-5))) << "by default the sky is a fill";
    settings.transport.environment_shadows = EnvironmentShadows::on;
    EXPECT_NEAR(mean_of(rig.render(settings, {8, 8})), expected, 0.003);
    settings.view = View::sky;
    EXPECT_NEAR(mean_of(rig.render(settings, {8, 8})), expected, 0.003);
    EXPECT_NEAR(probe_pixel(rig.renderer, settings, {1, 1}, {0, 0}).sky.visible_fraction, expected, 0.01);
}

TEST(Sky, UnderABallIsLessByItsFormFactor) {
    expect_open_fraction(under_a_ball({0, 3, 0}, 2), 1 - 4.0 / 9);
    expect_open_fraction(under_a_ball({3, 4, 0}, 2), 1 - 4.0 / 25 * 0.8);
}

TEST(Sky, InAStreetIsTheSineOfHalfItsOpening) {
    const auto wall = [](double x) { return quad({x, 0, -1e3}, {0, 0, 2e3}, {0, 4, 0}); };
    expect_open_fraction(white(scene_of({floor_mesh(1e3), wall(-3), wall(3)})), 0.6);
}

TEST(Sky, TheProbeTellsOpenFromHiddenAndFromFacingDown) {
    Rig rig(under_a_ball({0, 3, 0}, 2));
    const auto sky_from = [&](const dvec3& eye, const dvec3& target) {
        return probe_pixel(rig.renderer, {.camera = {eye, target, {1, 0, 0}}}, {1, 1}, {0, 0}).sky;
    };
    const ProbedSky under = sky_from(at_origin.eye, {0, 0, 0});
    EXPECT_EQ(under.verdict, SkyVerdict::partly_blocked);
    EXPECT_THAT(under.explanation, HasSubstr("most of all by \"ball\""));
    EXPECT_EQ(sky_from({0, 9, 0}, {0, 0, 0}).verdict, SkyVerdict::open);
    EXPECT_EQ(sky_from({0, -1, 0}, {0, 0, 0}).verdict, SkyVerdict::faces_away);
    EXPECT_EQ(sky_from({0, 3, 0}, {0, 2, 0}).verdict, SkyVerdict::blocked);
    EXPECT_NEAR(sky_from({0, 3, 9}, {0, 3, 0}).visible_fraction, 0.5, 0.01) << "an open wall";
}

TEST(Panorama, ItsSunCastsAShadowByDefaultWithoutNoise) {
    constexpr Size size{128, 64};
    constexpr float radiance = 2000;
    EnvironmentMap map{{}, size, std::vector(size.area(), vec3(0.25F))};
    map.texels[16 * size.width + 96] = vec3(radiance);
    const double down = pi * 16.5 / 64;
    const double turn = 2 * pi * (96.5 / 128 - 0.5) + glm::radians(30.0);
    const dvec3 toward(std::sin(down) * std::sin(turn), std::cos(down), -std::sin(down) * std::cos(turn));
    const double from_sun = radiance * std::pow(pi / 64, 2) * std::sin(down) * std::cos(down) / pi;

    Settings settings{.camera = at_origin, .samples = 1};
    settings.lighting.environment = {
        .kind = EnvironmentKind::map, .map = std::make_shared<EnvironmentMap>(map), .rotation = 30};
    Rig rig(under_a_ball(-50.0 * toward, 1));
    EXPECT_THAT(rig.render(settings, {4, 4}), Each(FloatNear(0.25 + from_sun, 0.005)));
    rig.renderer.set_scene(under_a_ball(50.0 * toward, 3));
    EXPECT_THAT(rig.render(settings, {4, 4}), Each(FloatNear(0.25, 0.005)));
    EXPECT_EQ(probe_pixel(rig.renderer, settings, {1, 1}, {0, 0}).panorama_suns.at(0).blocker.value().name, "ball");
    settings.transport.environment_shadows = EnvironmentShadows::on;
    EXPECT_NEAR(mean_of(rig.render(settings, {4, 4})), 0.25, 0.01);
    settings.transport.environment_shadows = EnvironmentShadows::off;
    EXPECT_GT(mean_of(rig.render(settings, {4, 4})), 0.25 + 0.9 * from_sun);
}

TEST(Unlit, KeepsItsColoursUnderAnyLightAndShowsOnlyTheShadowsOfAUsersSun) {
    Scene scene = under_a_ball({0, 5, 0}, 1);
    scene.materials[0] = {.color = vec3(0.5F), .unlit = true};
    for (const Mode mode : {Mode::direct, Mode::path}) {
        Rig rig(scene);
        const auto shown = [&](const Light& light) {
            scene.stated = std::make_shared<FileSettings>(FileSettings{.lights = {{light}}});
            Settings settings = settings_for(scene, 1);
            settings.camera = at_origin;
            settings.transport.mode = mode;
            settings.samples = 1;
            return rig.render(settings, {1, 1})[0] * std::exp2(settings.look.exposure);
        };
        for (const double intensity : {0.001, 3.0, 683.0}) {
            EXPECT_NEAR(shown({.direction = {1, 1, 0}, .intensity = intensity}), 0.5, 1e-5);
            EXPECT_NEAR(shown({.intensity = intensity, .shades_unlit = false}), 0.5, 1e-5);
            EXPECT_NEAR(shown({.intensity = intensity}), 0.35 * 0.5, 1e-5);
        }
    }
    scene.stated = no_file_settings();
    EXPECT_FALSE(settings_for(scene, 1).lighting.lights.at(0).shades_unlit);
}

TEST(SunHours, CoverTheWholeDayWhateverTheSamplesAndSeconds) {
    Rig rig(scene_of({floor_mesh(9), quad({1.5, 0, -1e4}, {0, 0, 2e4}, {0, 1e4, 0})}));
    Settings settings{
        .camera = at_origin, .lighting = {.lights = {{.place = SunPlace{.latitude = 0}}}}, .view = View::sun_hours};
    for (const uint32_t samples : {1U, 2U, 1000U}) {
        settings.samples = samples;
        EXPECT_NEAR(rig.render(settings, {1, 1})[0], 6, 0.05);
        EXPECT_NEAR(render_still(rig.renderer, settings, {1, 1}, StillForm::linear, {.seconds = 1e-9}).values[0], 6,
                    0.05);
    }
}

TEST(Legends, NameTheBlockersTheClockAndASunThatHasSet) {
    Scene scene = scene_of({floor_mesh(9)});
    for (int i = 0; i < 12; ++i) add_sphere(scene, {50, 9, 0}, 5);
    add_sphere(scene, {0, 6, 0}, 0.2);
    scene.objects.back().name = "pea";
    Rig rig(scene);
    Settings settings = sunlit(over_floor, {0, 1, 0}, View::blocker);
    const Still still = render_still(rig.renderer, settings, {16, 16}, StillForm::for_eye);
    const auto labels_of = [&](View view) {
        std::vector<std::string> labels;
        for (const auto& swatch : legend_for(view, settings, scene, {}, still.blockers).swatches)
            labels.push_back(swatch.label);
        return labels;
    };
    EXPECT_THAT(labels_of(View::blocker), testing::ElementsAre("pea", "no object blocks"));

    settings.lighting.lights[0].place = {.hour = 1, .utc_offset = 1, .zone = "Europe/London"};
    EXPECT_THAT(labels_of(View::reason), testing::Contains("the sun has set"));
    EXPECT_EQ(probe_pixel(rig.renderer, settings, {1, 1}, {0, 0}).lights.at(0).label, "the sun has set");
    EXPECT_EQ(legend_for(View::shadow, settings, scene, {}).note, "2026-06-21 01:00 (Europe/London, UTC+01:00)");
}

}  // namespace
}  // namespace gnomon::test
