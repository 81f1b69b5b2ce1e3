// Path tracing against formulas.
#include <gmock/gmock.h>

#include <numbers>

#include "engine/render/inspect/probe.h"
#include "tests/render/paths.h"

namespace gnomon::test {
namespace {

using std::numbers::pi;
const Material black{.color = vec3(0)};
const Material clear_glass{.color = vec3(1), .roughness = 0, .specular = 1, .transmission = 1};

Scene ball_of(const Material& material) {
    Scene scene = scene_of({});
    add_sphere(scene, {0, 0, 0}, 1, material);
    return scene;
}

Scene wall_of(const Material& material) {
    Scene scene = scene_of({quad({-50, -50, 0}, {100, 0, 0}, {0, 100, 0})});
    scene.materials[0] = material;
    return scene;
}

/// The mean over the sphere's whole disc, outline included, under an environment of 1.
double in_the_furnace(Rig& rig, const Material& material) {
    rig.renderer.set_scene(ball_of(material));
    Settings settings = path_settings(1, 64, 12);
    settings.transport.bounces = 64;
    settings.transparent = true;
    const Still still = render_still(rig.renderer, settings, {32, 32}, StillForm::layered);
    return mean_of(still.values) / mean_of(still.coverage);
}

TEST(Furnace, ADiffuseSphereReadsItsColour) {
    Rig rig(ball_of({}));
    EXPECT_NEAR(in_the_furnace(rig, {.color = vec3(0.5F)}), 0.5, 0.0025);
}

TEST(Furnace, WhiteMetalGlassPlasticAndCoatLoseNoLight) {
    Rig rig(ball_of({}));
    for (const float roughness : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        SCOPED_TRACE(roughness);
        Material glass = clear_glass;
        glass.roughness = roughness;
        EXPECT_NEAR(in_the_furnace(rig, {.color = vec3(1), .metallic = 1, .roughness = roughness}), 1, 0.01);
        EXPECT_NEAR(in_the_furnace(rig, glass), 1, 0.02);
        glass.thin = true;
        EXPECT_NEAR(in_the_furnace(rig, glass), 1, 0.02);
        EXPECT_NEAR(in_the_furnace(rig, {.color = vec3(1), .roughness = roughness, .specular = 1}), 1, 0.01);
        EXPECT_NEAR(in_the_furnace(rig, {.color = vec3(1), .coat = 1, .coat_roughness = roughness}), 1, 0.01);
    }
}

/// Panes of solid glass, one behind another between the eye and the origin.
Scene panes(int count, const Material& glass) {
    std::vector<Mesh> meshes;
    for (int i = 0; i < count; ++i) meshes.push_back(box({-50, -50, 1 + 0.1 * i}, {50, 50, 1.01 + 0.1 * i}));
    Scene scene = scene_of(meshes);
    std::fill(scene.materials.begin(), scene.materials.end(), glass);
    return scene;
}

TEST(Furnace, ClearPanesUseUpNoBounces) {
    Material thin = clear_glass;
    thin.thin = true;
    Rig rig(panes(1, clear_glass));
    for (const Material& glass : {clear_glass, thin}) {
        for (const int count : {1, 5, 12}) {
            rig.renderer.set_scene(panes(count, glass));
            Settings settings = path_settings(1, 16);
            for (const uint32_t bounces : {0, 8}) {
                settings.transport.bounces = bounces;
                EXPECT_NEAR(mean_of(rig.render(settings, {12, 12})), 1, 0.01) << count << " with " << bounces;
            }
        }
    }
}

TEST(Transport, ABallBehindClearPanesKeepsItsDirectLightByEverySampling) {
    // The panes have no Fresnel loss to speak of, so the ball reads its colour.
    Material glass = clear_glass;
    glass.ior = 1;
    Scene scene = panes(6, glass);
    add_sphere(scene, {0, 0, 0}, 0.9, {.color = vec3(0.5F)});
    Rig rig(scene);
    for (const Sampling sampling : {Sampling::both, Sampling::lights, Sampling::bsdf}) {
        Settings settings = path_settings(1, 64, 1);
        settings.transport = {.mode = Mode::path, .bounces = 0, .sampling = sampling};
        EXPECT_NEAR(mean_of(rig.render(settings, {12, 12})), 0.5, 0.015) << static_cast<int>(sampling);
    }
}

TEST(Transport, APathEndsInEndlessGlassAndFrostedGlassCountsAsABounce) {
    Material glass = clear_glass;
    glass.ior = 1;
    Settings settings = path_settings(1, 1);
    settings.camera.eye.z = 30;
    Rig rig(panes(200, glass));
    const auto length = [&] { return probe_path(rig.renderer, settings, {1, 1}, {0, 0}, {0, true}).size(); };
    EXPECT_EQ(length(), settings.transport.bounces + 2 + MAX_FREE_VERTICES);
    glass.roughness = 0.3F;
    rig.renderer.set_scene(panes(200, glass));
    EXPECT_EQ(length(), settings.transport.bounces + 2);
}

TEST(Furnace, ACoarseSmoothMeshLosesNoLight) {
    Scene scene = scene_of({ball(5)});
    scene.materials[0].color = vec3(1);
    Settings settings = path_settings(1, 32);
    settings.transport.bounces = 64;
    EXPECT_NEAR(mean_of(Rig(scene).render(settings, {16, 16})), 1, 0.005);
}

TEST(Transport, AGlowingRoomAddsUpItsBouncesAsAGeometricSeries) {
    Scene scene = scene_of({box(dvec3(-20), dvec3(20))});
    scene.materials[0] = {.color = vec3(0.5F), .emission = vec3(1)};
    Rig rig(scene);
    Settings settings = path_settings(100, 64, 90);  // none of which may leak in
    for (const uint32_t bounces : {0, 1, 3, 30}) {
        settings.transport.bounces = bounces;
        EXPECT_NEAR(mean_of(rig.render(settings, {24, 24})), 2 - std::pow(0.5, bounces + 1), 0.015) << bounces;
    }
}

TEST(Transport, GlassReflectsByFresnelAndAbsorbsByBeer) {
    Material glass = clear_glass;
    glass.volume_color = vec3(0.5F);
    glass.volume_distance = 2;
    // Straight through the middle, with any number of reflections inside.
    const double reflected = 0.04;
    const double expected = reflected + std::pow(1 - reflected, 2) * 0.5 / (1 - reflected * 0.5);
    EXPECT_NEAR(mean_of(Rig(ball_of(glass)).render(path_settings(1, 256, 0.1), {16, 16})), expected, 0.004);
}

TEST(Transport, GlassBendsBySnell) {
    Rig rig(ball_of(clear_glass));
    const std::vector<PathSegment> segments =
        probe_path(rig.renderer, path_settings(1, 1), {20, 20}, {15, 9}, {0, true});
    ASSERT_EQ(segments.size(), 3U);
    const dvec3 normal = segments[0].hit.value().position;
    const auto sine = [&](const PathSegment& segment) { return glm::length(glm::cross(segment.direction, normal)); };
    EXPECT_NEAR(sine(segments[0]) / sine(segments[1]), 1.5, 0.02);
    EXPECT_FALSE(segments[2].hit);
}

TEST(Transport, ACoatOverBlackReflectsFourPercent) {
    EXPECT_NEAR(mean_of(Rig(ball_of({.color = vec3(0), .coat = 1})).render(path_settings(1, 16, 0.1), {8, 8})), 0.04,
                0.001);
}

TEST(Transport, BlendedSurfacesStopTheirShareOfSightAndOfLight) {
    const Material veil{.color = vec3(0), .alpha = 0.25F, .alpha_mode = AlphaMode::blend};
    for (const Traversal traversal : {Traversal::bvh, Traversal::exhaustive}) {
        Settings settings = path_settings(1, 64, 1);
        settings.launch.traversal = traversal;
        EXPECT_NEAR(mean_of(Rig(ball_of(veil)).render(settings, {32, 32})), 0.75 * 0.75, 0.01);
    }
    Scene scene = scene_of({quad({-5, -5, 0}, {10, 0, 0}, {0, 10, 0}), quad({-5, -5, 20}, {10, 0, 0}, {0, 10, 0})});
    scene.materials = {{.color = vec3(1)}, veil};
    Settings settings = path_settings(0, 64);
    settings.lighting.lights = {{.direction = {0, 0, 1}, .intensity = pi}};
    EXPECT_NEAR(mean_of(Rig(scene).render(settings, {32, 32})), 0.75, 0.01);
}

TEST(Transport, EachKindOfLampGivesWhatDirectModeDoesByEverySampling) {
    Rig rig(wall_of({.color = vec3(0.5F)}));
    for (const LightKind kind :
         {LightKind::sun, LightKind::point, LightKind::spot, LightKind::sphere, LightKind::rectangle}) {
        Settings settings = path_settings(0, 256);
        const dvec3 direction = kind == LightKind::sun ? dvec3(1, 0, 2) : dvec3(0, 0, -1);
        settings.lighting.lights = {
            {.kind = kind, .position = {0.3, 0, 2}, .direction = direction, .angle = 40, .radius = 0.8, .size = {2, 1}},
            {.direction = {0, 1, 1}, .intensity = 0.2}};
        settings.transport.mode = Mode::direct;
        const double expected = mean_of(rig.render(settings, {12, 12}));
        for (const Sampling sampling : {Sampling::both, Sampling::lights, Sampling::bsdf}) {
            settings.transport = {.mode = Mode::path, .sampling = sampling};
            EXPECT_NEAR(mean_of(rig.render(settings, {12, 12})) / expected, 1, 0.015)
                << static_cast<int>(kind) << " by " << static_cast<int>(sampling);
        }
    }
}

TEST(Transport, AGlowingSphereLightsAWallByItsSolidAngle) {
    Scene scene = wall_of({.color = vec3(1)});
    add_sphere(scene, {3, 0, 4}, 2, {.color = vec3(0), .emission = vec3(1)});
    Rig rig(scene);
    for (const Sampling sampling : {Sampling::both, Sampling::lights, Sampling::bsdf}) {
        Settings settings = path_settings(0, 256, 0.1);
        settings.transport.sampling = sampling;
        EXPECT_NEAR(mean_of(rig.render(settings, {12, 12})), 4.0 / 25 * 0.8, 0.002);
    }
}

TEST(Transport, TheThreeSamplingsConvergeToOnePicture) {
    Scene scene =
        scene_of({floor_mesh(3), quad({-1, 2.5, -1}, {2, 0, 0}, {0, 0, 2}), ball(8).placed(0.6, 0, {0, 0.6, 1})});
    scene.materials = {{.color = vec3(0.6F), .roughness = 0.6F, .specular = 1},
                       {.emission = {2, 1, 1}},
                       {.color = {0.2F, 0.5F, 0.2F}, .coat = 1, .coat_roughness = 0.5F}};
    add_sphere(scene, {1.4, 0.6, 0}, 0.6, {.color = vec3(0.9F), .metallic = 1, .roughness = 0.5F});
    add_sphere(scene, {-1.4, 0.6, 0}, 0.6, {.color = vec3(1), .roughness = 0.7F, .transmission = 1});
    Rig rig(scene);
    Settings settings = mixed_path_settings(4096);
    settings.camera = {{0, 2, 4}, {0, 0.3, 0}};
    settings.lighting = {{{.kind = LightKind::sphere, .position = {3, 2, 2}, .intensity = 8, .radius = 1}},
                         spot_map({8, 4}, {1, 0}, 6)};
    const std::vector<float> both = rig.render(settings, {8, 6});
    for (const Sampling sampling : {Sampling::lights, Sampling::bsdf}) {
        settings.transport.sampling = sampling;
        const std::vector<float> one = rig.render(settings, {8, 6});
        EXPECT_GT(differences(one, both), 0U);
        EXPECT_NEAR(mean_of(one) / mean_of(both), 1, 0.01);
        EXPECT_LT(rmse(one, both) / mean_of(both), 0.05);
    }
}

TEST(EnvironmentMap, OneBrightTexelLightsByItsSolidAngleAndTurnsClockwise) {
    Rig rig(wall_of({.color = vec3(1)}));
    Settings settings = path_settings(0, 256);
    constexpr Size size{256, 128};
    settings.lighting.environment = spot_map(size, {128, 42}, 1000);
    const double from_zenith = pi * 42.5 / size.height;
    const double solid_angle = 2 * pi / size.width * pi / size.height * std::sin(from_zenith);
    for (const double rotation : {0.0, 130.0, 180.0}) {
        settings.lighting.environment.rotation = rotation;
        // The map's middle starts toward -Z, behind the wall.
        const double cosine = -std::cos(glm::radians(rotation) + pi / size.width) * std::sin(from_zenith);
        EXPECT_NEAR(mean_of(rig.render(settings, {24, 24})), 1000 * solid_angle * std::max(cosine, 0.0) / pi, 0.002)
            << rotation;
    }
    for (const Mode mode : {Mode::direct, Mode::path}) {
        settings.transport.mode = mode;
        settings.samples = 1;
        settings.lighting.environment.rotation = 90 - 180.0 / size.width;
        settings.camera.eye = {0, 0, 1};
        settings.camera.target = {std::sin(from_zenith), std::cos(from_zenith), 1};
        EXPECT_NEAR(rig.render(settings, {1, 1})[0], 1000, 1);
    }
}

TEST(Lens, BlursAnEdgeOverItsCircleOfConfusionAndNotAtAllInFocus) {
    Scene scene = scene_of({quad({0, -50, 0}, {50, 0, 0}, {0, 100, 0})});
    scene.materials[0] = black;
    Rig rig(scene);
    Settings settings = path_settings(1, 2048, 0.001);
    settings.camera.eye.x = settings.camera.target.x = 0.25;
    settings.camera.aperture = 1;
    EXPECT_EQ(rig.render(settings, {1, 1})[0], 0);
    // Focused half way, the lens's image on the wall is as large as itself, and the edge cuts off a segment of 120
    // degrees.
    settings.camera.focus = 5;
    EXPECT_NEAR(rig.render(settings, {1, 1})[0], 1.0 / 3 - std::sqrt(3.0) / (4 * pi), 0.003);
}

TEST(Transport, TheFireflyClampIsOffUnlessAskedForAndSparesDirectLight) {
    Scene scene = scene_of({box(dvec3(-20), dvec3(20))});
    scene.materials[0] = {.color = vec3(0.5F), .emission = vec3(1000)};
    Rig rig(scene);
    Settings settings = path_settings(0, 64, 90);
    EXPECT_NEAR(mean_of(rig.render(settings, {16, 16})), 2000, 30);
    settings.transport.clamp = 0.001F;
    EXPECT_NEAR(mean_of(rig.render(settings, {16, 16})), 1500, 20);
}

TEST(Transport, NothingThatIsNotFiniteReachesThePicture) {
    Dice dice(7);
    const auto extreme = [&](float high) {
        return std::array{0.0F, 1e-30F, high / 2, high}.at(static_cast<size_t>(4 * dice.unit()));
    };
    Scene scene = scene_of({soup(60, 0.8, 3), ball(4, 0.5), floor_mesh(2)});
    add_sphere(scene, {0, 0, 1}, 0.5);
    Rig rig(scene);
    Settings settings = path_settings(1e30F, 2, 20);
    settings.lighting.lights = {{.kind = LightKind::point, .intensity = 1e30},
                                {.kind = LightKind::rectangle, .size = {0, 0}},
                                {.kind = LightKind::sphere, .radius = 50},
                                {.angle = 180}};
    for (int round = 0; round < 30; ++round) {
        for (Material& material : scene.materials) {
            material = {.color = vec3(extreme(1)),
                        .metallic = extreme(1),
                        .roughness = extreme(1),
                        .specular = extreme(1),
                        .ior = 1 + extreme(99),
                        .emission = vec3(extreme(1e30F)),
                        .transmission = extreme(1),
                        .thin = dice.unit() < 0.5,
                        .volume_color = vec3(extreme(1)),
                        .volume_distance = extreme(1),
                        .coat = extreme(1),
                        .coat_roughness = extreme(1)};
        }
        rig.renderer.set_scene(scene);
        settings.look.denoise = round % 2 == 0;
        for (const float value : rig.render(settings, {16, 16}))
            ASSERT_TRUE(value >= 0 && std::isfinite(value)) << value << " in round " << round;
    }
}

TEST(ProbedPath, IsJoinedUpAndAddsUpToItsSample) {
    Rig rig(mixed_scene());
    const Settings settings = mixed_path_settings(1);
    constexpr Size size{9, 7};
    const std::vector<float> picture = rig.render(settings, size);
    size_t longest = 0;
    for (uint32_t pixel = 0; pixel < size.area(); ++pixel) {
        const std::vector<PathSegment> segments =
            probe_path(rig.renderer, settings, size, {pixel % size.width, pixel / size.width}, {0, true});
        vec3 light(0);
        for (size_t i = 0; i < segments.size(); ++i) {
            light += segments[i].light;
            EXPECT_LT(
                glm::distance(segments[i].origin, i > 0 ? segments[i - 1].hit.value().position : settings.camera.eye),
                0.1);
        }
        EXPECT_NEAR(light.g, picture[3 * pixel + 1], 1e-5);
        longest = std::max(longest, segments.size());
    }
    EXPECT_GE(longest, 3U);
}

}  // namespace
}  // namespace gnomon::test
