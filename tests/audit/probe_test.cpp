// What the probe says of gaps and doubled faces.
#include "engine/render/inspect/probe.h"

#include <gmock/gmock.h>

#include "tests/render/rig.h"

namespace gnomon::test {
namespace {

/// Probes a point from close above, with the meshes scaled and turned as `Mesh::placed` does.
Probe probe_at(const dvec3& point, std::vector<Mesh> meshes, const dvec3& sun, double scale = 1, double angle = 0) {
    for (Mesh& mesh : meshes) mesh = mesh.placed(scale, angle);
    Rig rig(scene_of(meshes));
    const Camera camera{scale * turned(point + dvec3(0.1, 0.5, 0.5), angle), scale * turned(point, angle)};
    return probe_pixel(rig.renderer, sunlit(camera, turned(sun, angle)), {1, 1}, {0, 0});
}

TEST(ProbedGap, HasBothObjectsAndTheWidthAtAnyScaleAndTurn) {
    const Mesh floor = floor_mesh(6, 5);
    const dvec3 sun(0.05, 1, -2);
    Dice dice(1);
    for (int trial = 0; trial < 6; ++trial) {
        const double scale = std::pow(10, dice.between(-3, 3));
        const double angle = dice.between(0, 6);
        const double width = dice.between(0.02, 0.06);
        const bool is_under = trial % 2 == 0;
        const std::vector<Mesh> meshes =
            is_under ? std::vector{floor, box({-2, width, -0.01}, {2, 2, 0})}
                     : std::vector{box({-2, 0, -0.01}, {0, 2, 0}), box({width, 0, -0.01}, {2, 2, 0}), floor};
        const dvec3 point = is_under ? dvec3(0.3, 0, width) : dvec3(width / 2 - 0.025, 0, 1);
        const ProbedLight light = probe_at(point, meshes, sun, scale, angle).lights.at(0);
        ASSERT_TRUE(light.gap) << trial;
        const Gap gap = light.gap.value_or(Gap());
        EXPECT_NEAR(gap.width / scale, width, 0.01 * width);
        EXPECT_THAT((std::array{gap.sides[0].object, gap.sides[1].object}), testing::UnorderedElementsAre(0U, 1U));
        EXPECT_THAT(light.explanation, testing::HasSubstr("through a gap"));
    }
}

TEST(ProbedGap, IsNotTheEdgeOfAShadowOrADoorway) {
    const std::vector meshes{floor_mesh(6), box({-3, 0, -0.1}, {0, 2, 0}), box({0.9, 0, -0.1}, {3, 2, 0})};
    for (const dvec3& point : {dvec3(0.01, 0, 1), dvec3(-1, 0, 2.01), dvec3(0.45, 0, 0.5), dvec3(-3.01, 0, 0.01)}) {
        const ProbedLight light = probe_at(point, meshes, {0, 1, -1}).lights.at(0);
        EXPECT_EQ(light.explanation, "Nothing is in the way.");
        EXPECT_FALSE(light.gap);
    }
}

TEST(ProbedDouble, IsNamedWhetherItIsExactOrUnderneath) {
    const Mesh table = box({-1, 0, 0}, {1, 0.5, 1});
    for (const double offset : {0.0, 3e-4}) {
        const Mesh copy = quad({-1, 0.5 - offset, 1}, {2, 0, 0}, {0, 0, -1});
        const Probe probe = probe_at({0.3, 0.5, 0.4}, {table, copy}, {0, 1, 0}, 3, 1);
        const DoubledFace doubled = probe.doubled_face.value_or(DoubledFace());
        EXPECT_THAT((std::array{probe.hit.value_or(SurfaceHit()).object, doubled.twin.object}),
                    testing::UnorderedElementsAre(0U, 1U));
        EXPECT_NEAR(doubled.offset, 3 * offset, 2e-5);
        EXPECT_THAT(probe.lights.at(0).explanation, testing::HasSubstr("doubled face"));
    }
}

TEST(ProbedDouble, IsNotTheFloorUnderARug) {
    EXPECT_FALSE(probe_at({0.3, 0.001, 0.4}, {floor_mesh(6), box({-1, 0, -1}, {1, 0.001, 1})}, {0, 1, 0}).doubled_face);
}

}  // namespace
}  // namespace gnomon::test
