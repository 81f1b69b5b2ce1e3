// Light through glass and blended surfaces, against Fresnel and Beer, in both modes.
#include <gmock/gmock.h>

#include "engine/render/inspect/probe.h"
#include "tests/render/floor_view.h"
#include "tests/render/paths.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

const Material clear{.color = vec3(1), .roughness = 0, .specular = 1, .transmission = 1};
/// Sees only the floor at the origin, from under anything that lies higher than 1.
const Camera onto_origin{{0, 0.5, 0.5}, {0, 0, 0}, {0, 1, 0}, 0.01};

/// The Fresnel transmittance of one surface for unpolarised light, by the sine and tangent laws.
double fresnel(double degrees, double eta) {
    const double in = glm::radians(std::max(degrees, 1e-3));
    const double out = std::asin(std::sin(in) / eta);
    return 1 - (std::pow(std::sin(in - out) / std::sin(in + out), 2) +
                std::pow(std::tan(in - out) / std::tan(in + out), 2)) /
                   2;
}

Material pane(const vec3& color = vec3(1)) {
    Material material = clear;
    material.color = color;
    material.thin = true;
    return material;
}

/// A dark floor, which sends almost nothing back up, under level sheets of those materials.
Scene floor_under(const std::vector<std::pair<double, Material>>& sheets) {
    std::vector<Mesh> meshes{floor_mesh(50)};
    for (const auto& [height, material] : sheets)
        meshes.push_back(floor_mesh(50, 1 + meshes.size()).placed(1, 0, {0.1, height, 0.3}));
    Scene scene = scene_of(meshes);
    scene.materials[0] = {.color = vec3(0.01F)};
    for (size_t i = 0; i < sheets.size(); ++i) scene.materials[1 + i] = sheets[i].second;
    return scene;
}

class Glass : public testing::TestWithParam<Mode> {
protected:
    /// The light on the floor at the origin, over what it would get with nothing above it.
    dvec3 share_of(const Scene& scene, const Light& light, uint32_t samples = 16) {
        Settings settings = path_settings(0, samples);
        settings.camera = onto_origin;
        settings.transport.mode = GetParam();
        settings.lighting.lights = {light};
        const auto seen = [&](const Scene& shown) {
            rig.renderer.set_scene(shown);
            const std::vector<float> values = rig.render(settings, {8, 8});
            dvec3 sum(0);
            for (size_t pixel = 0; pixel < 64; ++pixel) sum += vector_at(values, pixel);
            return sum;
        };
        Scene bare = scene;
        for (size_t i = 1; i < bare.objects.size(); ++i) bare.objects[i].offset = {1e4, 0, 0};
        return seen(scene) / seen(bare);
    }

    static Light sun(double degrees, double diameter = 0) {
        return {.direction = {std::sin(glm::radians(degrees)), std::cos(glm::radians(degrees)), 0}, .angle = diameter};
    }

    static void expect_near(const dvec3& fraction, const dvec3& expected, double tolerance = 0.004) {
        for (int i = 0; i < 3; ++i) EXPECT_NEAR(fraction[i], expected[i], tolerance) << "channel " << i;
    }

    Rig rig{scene_of({})};
};

TEST_P(Glass, APaneTintsItsShadowAndLosesWhatItReflects) {
    const vec3 tint(0.9F, 0.5F, 0.2F);
    for (const double degrees : {0.0, 45.0, 75.0})
        expect_near(share_of(floor_under({{2, pane(tint)}}), sun(degrees)), dvec3(tint) * fresnel(degrees, 1.5));
}

TEST_P(Glass, SurfacesMultiplyButADoubledFaceCountsOnce) {
    const Material veil{.color = vec3(0), .alpha = 0.25F, .alpha_mode = AlphaMode::blend};
    expect_near(share_of(floor_under({{2, pane()}, {2.01, veil}, {3, pane()}}), sun(0)), dvec3(0.96 * 0.75 * 0.96));
    expect_near(share_of(floor_under({{2, veil}, {2, veil}}), sun(30)), dvec3(0.75));
    expect_near(share_of(floor_under({{2, veil}, {2, {.color = vec3(0)}}}), sun(30)), dvec3(0), 0);
}

TEST_P(Glass, ABallAbsorbsByBeerAlongItsChord) {
    Material glass = clear;
    glass.volume_color = {0.8F, 0.5F, 0.2F};
    for (const double aside : {0.0, 0.6}) {
        Scene scene = floor_under({});
        add_sphere(scene, {aside, 9, 0}, 1, glass);
        const dvec3 left = glm::pow(dvec3(glass.volume_color), dvec3(2 * std::sqrt(1 - aside * aside)));
        expect_near(share_of(scene, sun(0)), left * std::pow(fresnel(glm::degrees(std::asin(aside)), 1.5), 2));
    }
}

TEST_P(Glass, WithinGlassHasItsOwnIndexAndAbsorption) {
    Material water = clear;
    water.ior = 1.33F;
    water.volume_color = vec3(0.9F);
    Material marble = clear;
    marble.ior = 2;
    marble.volume_color = {0.5F, 1, 1};
    Scene scene = floor_under({});
    add_sphere(scene, {0, 20, 0}, 2, water);
    add_sphere(scene, {0, 20, 0}, 0.5, marble);
    const double surfaces = std::pow(fresnel(0, 1.33) * fresnel(0, 2 / 1.33), 2);
    expect_near(share_of(scene, sun(0)), surfaces * std::pow(0.9, 3) * dvec3(0.5, 1, 1));
}

// Light sampling and BSDF sampling both get through the pane, so each must contribute only its MIS weight.
TEST_P(Glass, NoLightIsCountedTwice) {
    const Light bulb{.kind = LightKind::sphere, .position = {0, 3, 0}, .radius = 0.95};
    const Light panel{.kind = LightKind::rectangle, .position = {0, 2.1, 0}, .direction = {0, -1, 0}, .size = {2, 2}};
    Scene scene = floor_under({{2, pane()}});
    for (const Light& light : {sun(0), sun(0, 0.5), sun(0, 40), bulb, panel}) {
        scene.objects[1].casts_shadow = true;
        expect_near(share_of(scene, light, 128), dvec3(0.96), 0.015);
        scene.objects[1].casts_shadow = false;
        expect_near(share_of(scene, light, 128), dvec3(1), 0.015);
    }
}

TEST_P(Glass, TheEyeSeesThroughAPaneAndABlendedSurface) {
    Settings settings = path_settings(0, 64, 0.1);
    settings.transport.mode = GetParam();
    const auto through = [&](const Material& material) {
        Scene scene = scene_of({quad({-5, -5, 0}, {10, 0, 0}, {0, 10, 0}), quad({-5, -5, 1}, {10, 0, 0}, {0, 10, 0})});
        scene.materials = {{.color = vec3(0), .emission = vec3(1)}, material};
        rig.renderer.set_scene(scene);
        return mean_of(rig.render(settings, {16, 16}));
    };
    EXPECT_NEAR(through(pane(vec3(0.5F))), 0.5 * 0.96, 0.005);
    EXPECT_NEAR(through({.color = vec3(0), .alpha = 0.2F, .alpha_mode = AlphaMode::blend}), 0.8, 0.01);
}

INSTANTIATE_TEST_SUITE_P(BothModes, Glass, testing::Values(Mode::direct, Mode::path),
                         [](const auto& mode) { return std::string(mode_names.at(static_cast<size_t>(mode.param))); });

TEST(NestedGlass, BendsAPathByTheRatioOfItsIndices) {
    Material marble = clear;
    marble.ior = 2;
    Scene scene = scene_of({});
    add_sphere(scene, {0, 0, 0}, 1, clear);
    add_sphere(scene, {0, 0, 0}, 0.6, marble);
    Rig rig(scene);
    const std::vector<PathSegment> segments =
        probe_path(rig.renderer, path_settings(1, 1), {20, 20}, {15, 9}, {0, true});
    ASSERT_EQ(segments.size(), 5U);
    const std::array ratios{1.5, 2 / 1.5, 1.5 / 2, 1 / 1.5};
    for (size_t i = 0; i < ratios.size(); ++i) {
        const dvec3 normal = glm::normalize(segments[i].hit.value().position);
        const auto sine = [&](const PathSegment& segment) {
            return glm::length(glm::cross(segment.direction, normal));
        };
        EXPECT_NEAR(sine(segments[i]) / sine(segments[i + 1]), ratios.at(i), 0.03) << i;
    }
}

TEST(DirectGlass, ABallTurnsThePictureOverAndABlendedSurfaceCoversItsShare) {
    Scene scene = scene_of({quad({0, -50, -9}, {50, 0, 0}, {0, 100, 0})});
    scene.materials[0] = {.color = vec3(0), .emission = vec3(1)};
    add_sphere(scene, {0, 0, 0}, 1, clear);
    Settings settings = path_settings(0, 1, 2);
    settings.transport.mode = Mode::direct;
    Rig rig(scene);
    const std::vector<float> row = rig.render(settings, {2, 1});
    EXPECT_NEAR(row[0], 0.96 * 0.96, 0.002) << "the wall is on the right";
    EXPECT_EQ(row[3], 0);

    scene.materials = {{}, {.alpha = 0.5F, .alpha_mode = AlphaMode::blend}};
    scene.objects[0].hidden = true;
    rig.renderer.set_scene(scene);
    settings.transparent = true;
    settings.samples = 64;
    EXPECT_NEAR(mean_of(render_still(rig.renderer, settings, {4, 4}, StillForm::layered).coverage), 0.75, 0.01);
}

TEST(GlassInViews, GivesItsTransmittanceAndIsNeverTheBlocker) {
    Scene scene = floor_under({{2, pane({1, 0.5F, 0})}, {3, pane()}, {4, {}}});
    scene.objects[1].name = "amber";
    Rig rig(scene);
    Settings settings = sunlit(onto_origin, {0, 1, 0}, View::blocker);
    EXPECT_EQ(rig.render(settings, {1, 1})[0], 3);
    ProbedLight light = probe_pixel(rig.renderer, settings, {1, 1}, {0, 0}).lights.at(0);
    EXPECT_EQ(light.blocker.value().object, 3U);
    EXPECT_EQ(light.exhaustive_verdict, Verdict::blocked);

    scene.objects[3].hidden = true;
    rig.renderer.set_scene(scene);
    EXPECT_EQ(rig.render(settings, {1, 1})[0], -1);
    settings.view = View::shadow;
    EXPECT_NEAR(rig.render(settings, {1, 1})[0], 0.5 * 0.96 * 0.96, 1e-4);
    light = probe_pixel(rig.renderer, settings, {1, 1}, {0, 0}).lights.at(0);
    EXPECT_EQ(light.verdict, Verdict::lit);
    EXPECT_EQ(light.exhaustive_verdict, Verdict::lit);
    EXPECT_NEAR(light.visible_fraction, 0.5 * 0.96 * 0.96, 1e-4);
    EXPECT_THAT(light.explanation, HasSubstr("46.1% of it comes through \"amber\" and 1 more"));
    ASSERT_EQ(light.crossings.size(), 2U);
    EXPECT_NEAR(light.crossings[0].transmittance.g, 0.48, 1e-4);
    EXPECT_NEAR(light.crossings[1].surface.position.y, 3, 1e-4);

    // An alpha-blended sheet has the same transmittance at any elevation of the sun.
    Scene veiled = scene_of({floor_mesh(9), box({-5, -1, -5}, {5, 5, 5})});
    veiled.materials[1] = {.alpha = 0.2F, .alpha_mode = AlphaMode::blend};
    rig.renderer.set_scene(veiled);
    settings.view = View::sun_hours;
    settings.lighting.lights = {{.place = SunPlace{.latitude = 0}}};
    EXPECT_NEAR(rig.render(settings, {1, 1})[0], 12, 0.05);
}

TEST(GlassInPaths, GivesOnePictureByEverySamplingThroughAPane) {
    Scene scene = scene_of({floor_mesh(9), floor_mesh(9).placed(1, 0, {0, 1, 0})});
    scene.materials = {{.color = vec3(0.7F), .roughness = 0.4F, .specular = 1}, pane({0.9F, 0.8F, 0.7F})};
    add_sphere(scene, {0, 2.2, -1}, 1, {.color = vec3(0), .emission = vec3(2)});
    Rig rig(scene);
    Settings settings = path_settings(0.2F, 1024);
    settings.camera = onto_origin;
    const double both = mean_of(rig.render(settings, {8, 8}));
    for (const Sampling sampling : {Sampling::lights, Sampling::bsdf}) {
        settings.transport.sampling = sampling;
        EXPECT_NEAR(mean_of(rig.render(settings, {8, 8})) / both, 1, 0.015) << static_cast<int>(sampling);
    }
}

}  // namespace
}  // namespace gnomon::test
