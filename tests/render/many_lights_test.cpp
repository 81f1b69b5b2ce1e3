// The light trees, against sums over every light.
#include <gmock/gmock.h>

#include <numbers>

#include "engine/render/inspect/probe.h"
#include "tests/render/floor_view.h"
#include "tests/render/paths.h"

namespace gnomon::test {
namespace {

using std::numbers::pi;
constexpr uint32_t side = 4;

/// Lamps out of sight above a white floor, and some below it. Their intensities span a wide range.
std::vector<Light> lamps(size_t count, std::initializer_list<LightKind> kinds) {
    Dice dice(1);
    std::vector<Light> lights;
    for (size_t i = 0; i < count; ++i) {
        const dvec3 position(dice.between(-3, 3), i % 10 == 9 ? -1 : dice.between(0.5, 3), dice.between(-3, 3));
        lights.push_back({.kind = std::data(kinds)[i % kinds.size()],
                          .position = position,
                          .direction = dice.direction(),
                          .intensity = std::pow(10, dice.between(-1, 1)) / static_cast<double>(count),
                          .inner_angle = 30,
                          .outer_angle = 50,
                          .radius = 0.1,
                          .size = {0.05, 0.03}});
    }
    return lights;
}

/// The irradiance on the floor. The rectangles are small enough to count as points.
double irradiance_from(const Light& light, const dvec3& point) {
    if (light.kind == LightKind::sun) return light.intensity * glm::normalize(light.direction).y;
    const dvec3 toward = glm::normalize(light.position - point);
    const double ahead = -glm::dot(toward, light.direction);
    const auto cosine = [](double degrees) { return std::cos(glm::radians(degrees)); };
    const double inside = (ahead - cosine(light.outer_angle)) / (cosine(light.inner_angle) - cosine(light.outer_angle));
    const double falloff = light.kind == LightKind::spot        ? std::pow(std::clamp(inside, 0.0, 1.0), 2)
                           : light.kind == LightKind::rectangle ? std::max(ahead, 0.0)
                                                                : 1;
    return falloff * light.intensity * std::max(toward.y, 0.0) / std::pow(glm::distance(light.position, point), 2);
}

/// A black wall at x = 1.5 hides all that lies beyond.
Scene walled_floor() {
    Scene scene = scene_of({floor_mesh(50), quad({1.5, -5, -50}, {0, 50, 0}, {0, 0, 100})});
    scene.materials = {{.color = vec3(1)}, {.color = vec3(0)}};
    return scene;
}

/// The field of view is so narrow that a pixel is a point.
Settings lit_by(std::vector<Light> lights, Mode mode, uint32_t samples) {
    Settings settings = path_settings(0, samples);
    settings.camera = over_floor;
    settings.camera.fov = 0.01;
    settings.lighting.lights = std::move(lights);
    settings.transport = {.mode = mode, .bounces = 0};
    return settings;
}

double radiance_under(const std::vector<Light>& lights) {
    double sum = 0;
    for (const Light& light : lights) sum += light.position.x < 1.5 ? irradiance_from(light, dvec3(0)) : 0;
    return sum / pi;
}

TEST(ManyLamps, AddUpToTheirSumInBothModesBesideASun) {
    Rig rig(walled_floor());
    std::vector<Light> lights =
        lamps(600, {LightKind::point, LightKind::spot, LightKind::sphere, LightKind::rectangle});
    std::erase_if(lights, [](const Light& light) { return std::abs(light.position.x - 1.5) < 0.2; });
    lights.insert(lights.begin() + 100, {.direction = {-1, 2, 0}, .intensity = 0.05});
    const double expected = radiance_under(lights);
    for (const Mode mode : {Mode::direct, Mode::path})
        EXPECT_NEAR(mean_of(rig.render(lit_by(lights, mode, 256), {16, 16})), expected, 0.01 * expected);
}

TEST(ManyLamps, FewStayExactInOneSample) {
    const std::vector<Light> lights = lamps(max_exact_lamps, {LightKind::point, LightKind::spot});
    const double expected = radiance_under(lights);
    EXPECT_THAT(Rig(walled_floor()).render(lit_by(lights, Mode::direct, 1), {side, side}),
                testing::Each(testing::FloatNear(expected, 2e-3 * expected)));
}

TEST(ManyLamps, TheNearOnesAreImportanceSampledSoThatFarOnesAddNoNoise) {
    std::vector<Light> lights = lamps(4000, {LightKind::point});
    for (Light& light : lights) light.position.x -= 100;
    lights.push_back({.kind = LightKind::point, .position = {0, 1, 0}, .intensity = 0.1});
    const double expected = radiance_under(lights);
    const std::vector<float> values = Rig(walled_floor()).render(lit_by(lights, Mode::direct, 16), {16, 16});
    EXPECT_LT(rmse(values, std::vector<float>(values.size(), static_cast<float>(expected))), 0.05 * expected);
}

TEST(ManyLamps, RaysMeetThoseWithASizeAsOftenAsShadowRaysFindThem) {
    Rig rig(walled_floor());
    std::vector<Light> lights = lamps(200, {LightKind::sphere});
    for (Light& light : lights) light.radius = 0.3;
    std::erase_if(lights, [](const Light& light) { return std::abs(light.position.x - 1.5) < 0.5; });
    const double expected = radiance_under(lights);
    for (const Sampling sampling : {Sampling::lights, Sampling::bsdf, Transport().sampling}) {
        Settings settings = lit_by(lights, Mode::path, 256);
        settings.transport.sampling = sampling;
        EXPECT_NEAR(mean_of(rig.render(settings, {16, 16})), expected, 0.015 * expected);
    }
}

TEST(ManyLamps, TheChosenOnesShadowIsExactAndTheProbeListsThoseThatMatterFirst) {
    Rig rig(walled_floor());
    Settings settings = lit_by(lamps(500, {LightKind::point, LightKind::spot}), Mode::direct, 0);
    const std::vector<Light>& lights = settings.lighting.lights;
    std::vector<double> irradiances;
    for (const Light& light : lights) irradiances.push_back(irradiance_from(light, dvec3(0)));
    std::sort(irradiances.rbegin(), irradiances.rend());

    settings.light = 9;  // under the floor
    const Probe probe = probe_pixel(rig.renderer, settings, {1, 1}, {0, 0}, LightsListed::that_matter);
    ASSERT_EQ(probe.lights.size(), 17);
    for (size_t i = 0; i < 16; ++i) {
        const Light& light = lights.at(probe.lights[i].index);
        EXPECT_EQ(irradiance_from(light, dvec3(0)), irradiances[i]);
        EXPECT_NEAR(probe.lights[i].irradiance, irradiances[i], 1e-4 * irradiances[i]);
        EXPECT_EQ(probe.lights[i].verdict, light.position.x < 1.5 ? Verdict::lit : Verdict::blocked);
    }
    EXPECT_EQ(probe.lights.back().index, 9);
    EXPECT_EQ(probe.lights.back().irradiance, 0);

    settings.view = View::shadow;
    for (settings.light = 400; settings.light < 440; settings.light += 2)
        EXPECT_EQ(rig.render(settings, {1, 1}).front(), lights[settings.light].position.x < 1.5 ? 1 : 0);
}

/// The irradiance that a polygon of radiance 1 gives to a floor at the origin (Lambert, 1760).
double irradiance_of(std::span<const dvec3> corners) {
    double sum = 0;
    for (size_t i = 0; i < corners.size(); ++i) {
        const dvec3 a = glm::normalize(corners[i]);
        const dvec3 b = glm::normalize(corners[(i + 1) % corners.size()]);
        sum += std::acos(glm::dot(a, b)) * glm::normalize(glm::cross(a, b)).y;
    }
    return std::abs(sum) / 2;
}

TEST(ManyEmitters, AddUpToTheirSumHoweverTheyAreSampled) {
    Dice dice(2);
    std::vector<Mesh> meshes{floor_mesh(50)};
    std::vector<Material> materials{{.color = vec3(1)}};
    double expected = 0;
    for (int i = 0; i < 400; ++i) {  // in one plane above the eye, so that none hides another
        const dvec3 corner(i % 20 - 10, 5, i / 20 - 10);
        const double size = dice.between(0.1, 0.9);
        meshes.push_back(quad(corner, {size, 0, 0}, {0, 0, size}));
        materials.push_back({.color = vec3(0), .emission = vec3(i % 7 == 0 ? 0 : std::pow(10, dice.between(-1, 1)))});
        const std::array corners{corner, corner + dvec3(size, 0, 0), corner + dvec3(size, 0, size),
                                 corner + dvec3(0, 0, size)};
        expected += materials.back().emission.x * irradiance_of(corners) / pi;
    }
    Scene scene = scene_of(meshes);
    scene.materials = materials;
    Rig rig(scene);
    for (const Sampling sampling : {Sampling::lights, Sampling::bsdf, Transport().sampling}) {
        Settings settings = lit_by({}, Mode::path, 512);
        settings.transport.sampling = sampling;
        EXPECT_NEAR(mean_of(rig.render(settings, {16, 16})), expected, 0.015 * expected);
    }
}

TEST(ManyLamps, TheDenoiserSmoothsThemAndKeepsTheirLight) {
    Rig rig(walled_floor());
    Settings settings = lit_by(lamps(600, {LightKind::point}), Mode::direct, 2);
    const std::vector<float> truth(size_t{3} * 48 * 48, static_cast<float>(radiance_under(settings.lighting.lights)));
    const double noise = rmse(rig.render(settings, {48, 48}), truth);
    settings.look.denoise = true;
    const std::vector<float> smooth = rig.render(settings, {48, 48});
    EXPECT_LT(rmse(smooth, truth), noise / 4);
    EXPECT_NEAR(mean_of(smooth), truth.front(), 0.05 * truth.front());
}

}  // namespace
}  // namespace gnomon::test
