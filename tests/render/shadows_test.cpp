#include <gmock/gmock.h>

#include <numbers>

#include "tests/render/embree.h"
#include "tests/render/floor_view.h"

namespace gnomon::test {
namespace {

using std::numbers::pi;
using testing::Each;
using testing::FloatNear;

Settings lit_by(const Light& light, View view = View::shadow) {
    Settings settings = sunlit(over_floor, {0, 1, 0}, view);
    settings.lighting.lights = {light};
    return settings;
}

/// The fraction of a disc of radius 1 that lies beyond an edge, when its middle is this far beyond.
double share_of_disc(double beyond) {
    const double u = std::clamp(beyond, -1.0, 1.0);
    return 0.5 + (u * std::sqrt(1 - u * u) + std::asin(u)) / pi;
}

/// Under a roof at a height of 8 that covers all negative x.
void expect_penumbra(const Light& light, const std::function<double(double)>& share_at) {
    constexpr uint32_t side = 16;
    Settings settings = lit_by(light);
    settings.samples = 1024;
    const std::vector<float> shadow =
        Rig(scene_of({floor_mesh(9), quad({-9, 8, -9}, {9, 0, 0}, {0, 0, 18})})).render(settings, {side, side});
    for (size_t i = 0; i < shadow.size(); ++i) ASSERT_NEAR(shadow[i], share_at(floor_point(i, side).x), 0.01) << i;
}

TEST(Shadows, OfASphereIsTheEllipseOfTheFormula) {
    Scene scene = scene_of({floor_mesh(9)});
    add_sphere(scene, {6, 8, 0}, 0.6);
    const std::vector<float> shadow = Rig(scene).render(sunlit(over_floor, {3, 4, 0}), {200, 200});
    EXPECT_NEAR(4 * (1 - mean_of(shadow)) / (pi * 0.6 * 0.75), 1, 0.01);
    for (size_t i = 0; i < shadow.size(); ++i) {
        const double radius = glm::length(floor_point(i, 200) / dvec3(0.75, 1, 0.6));
        ASSERT_TRUE(std::abs(radius - 1) < 1e-4 || shadow[i] == (radius < 1 ? 0 : 1)) << i;
    }
}

TEST(Shadows, PenumbraUnderADiscSunIsTheSegmentOfTheDisc) {
    expect_penumbra({.angle = 10}, [](double x) { return share_of_disc(x / (8 * std::tan(glm::radians(5.0)))); });
}

TEST(Shadows, PenumbraUnderASphereIsTheSegmentOfItsOutline) {
    expect_penumbra({.kind = LightKind::sphere, .position = {0, 16, 0}, .radius = 0.8},
                    [](double x) { return share_of_disc(x / 0.8); });
}

TEST(Shadows, PenumbraUnderARectangleIsAStraightRamp) {
    expect_penumbra({.kind = LightKind::rectangle, .position = {0, 16, 0}, .direction = {0, -1, 0}, .size = {1.6, 0.3}},
                    [](double x) { return std::clamp(0.5 + x / 1.6, 0.0, 1.0); });
}

TEST(Shadows, AgreeWithEmbreeAwayFromTheTerminator) {
    Mesh rock = ball(48, 0.15).placed(0.7, 0, {0, 0.8, 0});
    rock.normals.clear();
    const Scene scene = scene_of({floor_mesh(3, 2), rock, ball(24).placed(0.6, 0, {-1.3, 0.6, 0.5}),
                                  soup(300, 0.2, 1).placed(1, 0, {1, 1.5, 0})});
    const Size size{256, 192};
    const Camera camera{{1, 3, 4}, {0, 0.5, 0}};
    const dvec3 toward_sun = glm::normalize(dvec3(1, 1.2, -0.3));
    const std::vector<float> shadow = Rig(scene).render(sunlit(camera, toward_sun), size);
    const Embree embree(scene);
    size_t compared = 0;
    size_t blocked = 0;
    size_t different = 0;
    for (size_t i = 0; i < shadow.size(); ++i) {
        const dvec3 direction = pixel_direction(camera, size, i);
        const shared::Hit hit = embree.trace(ray(camera.eye, direction));
        if (hit.primitive < 0) continue;
        const auto corner = [&](int c) {
            return dvec3(scene.geometry->positions[scene.geometry->triangles[hit.primitive][c]]);
        };
        const dvec3 front = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
        const dvec3 normal = glm::faceforward(front, direction, front);
        if (std::abs(glm::dot(normal, toward_sun)) < 0.2) continue;
        const bool faces = glm::dot(normal, toward_sun) > 0;
        const bool is_lit =
            faces &&
            embree.trace(ray(camera.eye + double{hit.t} * direction + 1e-5 * normal, toward_sun)).primitive < 0;
        ++compared;
        blocked += faces && !is_lit ? 1 : 0;
        different += shadow[i] != (is_lit ? 1 : 0) ? 1 : 0;
    }
    EXPECT_GT(blocked, 2000);
    EXPECT_LE(different, compared / 1000);
}

TEST(Shadows, ACoarseSmoothBallHasNoStepsAtItsTerminator) {
    Rig rig(scene_of({ball(6)}));
    Dice dice(2);
    const Camera camera{{0, 0.5, 5}, {0, 0, 0}, {0, 1, 0}, 24};
    const std::vector<float> normals = rig.render(sunlit(camera, {0, 1, 0}, View::normal), {96, 96});
    for (int round = 0; round < 8; ++round) {
        const dvec3 toward_sun = dice.direction();
        const std::vector<float> shadow = rig.render(sunlit(camera, toward_sun), {96, 96});
        size_t wrong = 0;
        for (size_t i = 0; i < shadow.size(); ++i) {
            const double facing = glm::dot(vector_at(normals, i), toward_sun);
            wrong += std::abs(facing) > 0.03 && shadow[i] != (facing > 0 ? 1 : 0) ? 1 : 0;
        }
        EXPECT_EQ(wrong, 0) << round;
    }
}

TEST(Shadows, CutOutsLetBothKindsOfRayThrough) {
    const Texture holes{"", {2, 2}, {9, 9, 9, 255, 9, 9, 9, 0, 9, 9, 9, 0, 9, 9, 9, 0}};
    const auto render = [&](double height, double half, View view) {
        Scene scene =
            scene_of({floor_mesh(9), quad({-half, height, -half}, {2 * half, 0, 0}, {0, 0, 2 * half})}, {holes});
        scene.materials[1].alpha_mode = AlphaMode::mask;
        scene.materials[1].color_map.texture = 0;
        return Rig(scene).render(sunlit(over_floor, {0, 1, 0}, view), {2, 2});
    };
    EXPECT_THAT(render(2, 0.5, View::object), testing::ElementsAre(1, 0, 0, 0));
    EXPECT_THAT(render(5, 1, View::shadow), testing::ElementsAre(0, 1, 1, 1));
}

TEST(Shadows, NothingBehindALightCastsItsShadow) {
    Rig rig(scene_of({floor_mesh(9), floor_mesh(9).placed(1, 0, {0, 6, 0})}));
    for (const LightKind kind : {LightKind::point, LightKind::spot, LightKind::sphere, LightKind::rectangle}) {
        for (const double height : {5.0, 6.0, 7.0}) {  // under the ceiling, set into it, and above it
            const double hang = kind == LightKind::sphere ? Light{}.radius : 0;
            Settings settings = lit_by({.kind = kind, .position = {0, height - hang, 0}, .direction = {0, -1, 0}});
            settings.samples = 8;
            EXPECT_THAT(rig.render(settings, {8, 8}), Each(height <= 6 ? 1 : 0))
                << static_cast<int>(kind) << " at " << height;
        }
    }
}

TEST(Shadows, HiddenMovedAndShadowlessObjectsObeyTheirEdits) {
    Scene scene = scene_of({floor_mesh(9), floor_mesh(0.25).placed(1, 0, {0, 2, 0})});
    Rig rig(scene);
    const auto fractions = [&](const Object& edit) {
        scene.objects[1] = {"", scene.objects[1].bounds, edit.offset, edit.hidden, edit.casts_shadow};
        rig.renderer.set_scene(scene);
        return std::pair(mean_of(rig.render(sunlit(over_floor, {0, 1, 0}, View::object), {16, 16})),
                         1 - mean_of(rig.render(sunlit(over_floor, {-3, 8, 0}), {16, 16})));
    };
    EXPECT_EQ(fractions({}), std::pair(0.25, 0.0625));
    EXPECT_EQ(fractions({.casts_shadow = false}), std::pair(0.25, 0.0));
    EXPECT_EQ(fractions({.hidden = true}), std::pair(0.0, 0.0));
    EXPECT_EQ(fractions({.offset = {-3, 6, 0}}), std::pair(0.0, 0.0625));
}

TEST(Lights, SeventyAddUpAndEachHasItsOwnShadow) {
    Scene scene = scene_of({floor_mesh(9)});
    add_sphere(scene, {0, 5, 0}, 0.5);
    Settings settings = sunlit(over_floor, {0, 1, 0}, View::shaded);
    std::vector<Light>& lights = settings.lighting.lights = {};
    Dice dice(5);
    while (lights.size() < 70) {
        if (lights.size() < 70 - max_exact_lamps) {
            lights.push_back({.direction = dvec3(0, 9, 0) + dice.in_cube(2), .intensity = dice.between(0.01, 0.1)});
            continue;
        }
        lights.push_back(
            {.kind = LightKind::point, .position = dvec3(0, 9, 0) + dice.in_cube(2), .intensity = dice.between(1, 9)});
    }
    const std::vector<float> picture = Rig(scene).render(settings, {4, 4});
    for (size_t i = 0; i < 16; ++i) {
        double sum = 0;
        for (const Light& light : lights) {
            const dvec3 way =
                light.kind == LightKind::sun ? glm::normalize(light.direction) : light.position - floor_point(i, 4);
            const double passes = glm::length(glm::cross(glm::normalize(way), dvec3(0, 5, 0) - floor_point(i, 4)));
            sum += passes < 0.5 ? 0 : light.intensity * way.y / std::pow(glm::length(way), 3);
        }
        EXPECT_NEAR(picture[3 * i], 0.7 / pi * sum, 1e-4);
    }
}

TEST(Lights, ASpotIsALampInsideItsInnerConeAndDarkOutsideItsOuter) {
    Rig rig(scene_of({floor_mesh(9)}));
    Light light{
        .kind = LightKind::point, .position = {0, 1, 0}, .direction = {0, -1, 0}, .inner_angle = 20, .outer_angle = 40};
    const std::vector<float> lamp = rig.render(lit_by(light, View::shaded), {32, 32});
    light.kind = LightKind::spot;
    const std::vector<float> spot = rig.render(lit_by(light, View::shaded), {32, 32});
    for (size_t i = 0; i < size_t{32} * 32; ++i) {
        const double angle = glm::degrees(std::atan(glm::length(floor_point(i, 32))));
        const float fraction = spot[3 * i] / lamp[3 * i];
        ASSERT_TRUE(angle < 20 ? fraction == 1 : angle > 40 ? fraction == 0 : fraction > 0 && fraction < 1) << angle;
    }
}

TEST(Lights, ASphereAndARectangleGiveTheIrradianceOfTheirFormulas) {
    Rig rig(scene_of({floor_mesh(9)}));
    Settings settings =
        lit_by({.kind = LightKind::sphere, .position = {0, 2, 0}, .intensity = 4, .radius = 1}, View::shaded);
    settings.camera.fov = 0.01;
    settings.samples = 256;
    EXPECT_THAT(rig.render(settings, {1, 1}), Each(FloatNear(0.7 / pi, 1e-3)));
    // The form factor of a square of side 2 from 1 under its middle, at a radiance of 1.
    settings.lighting.lights = {
        {.kind = LightKind::rectangle, .position = {0, 1, 0}, .direction = {0, -1, 0}, .intensity = 4, .size = {2, 2}}};
    EXPECT_THAT(rig.render(settings, {1, 1}),
                Each(FloatNear(0.7 * 4 / pi * std::sqrt(0.5) * std::atan(std::sqrt(0.5)), 2e-3)));
    settings.lighting.lights[0].direction.y = 1;
    EXPECT_THAT(rig.render(settings, {1, 1}), Each(0));
}

TEST(Ground, CatchesTheShadowThatAFloorWould) {
    Scene lone;
    Scene with_floor = scene_of({floor_mesh(9)});
    for (Scene* scene : {&lone, &with_floor}) add_sphere(*scene, {0.2, 0.5, 0}, 0.4);
    Settings settings = sunlit(over_floor, {1, 1, 0.3}, View::shaded);
    const std::vector<float> expected = Rig(with_floor).render(settings, {24, 24});
    settings.lighting.ground = Ground{0, vec3(0.7F)};
    EXPECT_GT(count_of(expected, 0), 100);
    EXPECT_THAT(Rig(lone).render(settings, {24, 24}), testing::Pointwise(FloatNear(1e-5), expected));
}

TEST(SunHours, AreTheDaysLengthInTheOpenAndHalfOfItBesideAWallOnTheMeridian) {
    Rig open(scene_of({floor_mesh(9)}));
    Rig walled(scene_of({floor_mesh(9), quad({1.5, 0, -1e4}, {0, 0, 2e4}, {0, 1e4, 0})}));
    for (const double latitude : {0.0, 51.5, -40.0, 80.0, -80.0}) {
        Settings settings = lit_by({.place = SunPlace{.latitude = latitude, .month = 6, .day = 21}}, View::sun_hours);
        settings.samples = 0;
        const double cosine = -std::tan(glm::radians(latitude)) * std::tan(glm::radians(23.44));
        const double hours = 24 / pi * std::acos(std::clamp(cosine, -1.0, 1.0));
        EXPECT_THAT(open.render(settings, {2, 2}), Each(FloatNear(hours, 0.04))) << latitude;
        EXPECT_THAT(walled.render(settings, {2, 2}), Each(FloatNear(hours / 2, 0.2))) << latitude;
    }
}

}  // namespace
}  // namespace gnomon::test
