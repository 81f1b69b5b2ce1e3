#include <gmock/gmock.h>

#include "tests/render/embree.h"

namespace gnomon::test {
namespace {

size_t misses(const Hits& hits) {
    return std::count_if(hits.begin(), hits.end(), [](const shared::Hit& hit) { return hit.primitive < 0; });
}

bool agree(const shared::Hit& ours, const shared::Hit& truth) {
    if (ours.primitive != truth.primitive) return false;
    if (truth.primitive < 0) return ours.t == HUGE_VALF;
    return std::abs(ours.t - truth.t) < 1e-4F && std::abs(ours.u - truth.u) + std::abs(ours.v - truth.v) < 5e-3F;
}

TEST(Hits, AgreeWithEmbreeOnGeneratedMeshes) {
    const std::vector<std::vector<Mesh>> cases{
        {soup(20'000, 0.03, 1)},
        {ball(60, 0.05), floor_mesh(2, 30).placed(1, 0.3)},
        {soup(12, 2, 2), soup(5000, 0.02, 3)},  // huge among tiny
    };
    Rig rig({});
    for (const std::vector<Mesh>& meshes : cases) {
        const Scene scene = scene_of(meshes);
        rig.renderer.set_scene(scene);
        Rays rays = random_rays(40'000, 1.2, 4);
        for (size_t i = 0; i < rays.size(); i += 3) {
            rays[i].origin.w = 0.1F;
            rays[i].direction.w = 0.8F;
        }
        const Hits nearest = rig.trace(rays);
        const Hits any = rig.trace(rays, RayQuery::any_blocker);
        const Embree embree(scene);
        size_t wrong = 0;
        for (size_t i = 0; i < rays.size(); ++i) {
            const shared::Hit truth = embree.trace(rays[i]);
            wrong += agree(nearest[i], truth) && (any[i].primitive < 0) == (truth.primitive < 0) ? 0 : 1;
        }
        EXPECT_LE(wrong, rays.size() / 10'000);
        EXPECT_THAT(misses(nearest), testing::AllOf(testing::Gt(1000), testing::Lt(rays.size() - 1000)));
    }
}

/// At every vertex, at points along every edge, and along the axes with both kinds of zero.
Rays rays_at_seams(const Geometry& geometry, const vec3& from) {
    Rays rays;
    Dice dice(5);
    for (const uvec3& corners : geometry.triangles) {
        for (int i = 0; i < 3; ++i) {
            const vec3 start = geometry.positions[corners[i]];
            const vec3 end = geometry.positions[corners[(i + 1) % 3]];
            for (const double fraction : {0.0, 0.5, dice.unit()}) {
                rays.push_back(ray(from, glm::mix(dvec3(start), dvec3(end), fraction) - dvec3(from)));
            }
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        for (int signs = 0; signs < 8; ++signs) {
            dvec3 direction(signs & 1 ? -0.0 : 0.0, signs & 2 ? -0.0 : 0.0, signs & 4 ? -0.0 : 0.0);
            direction[axis] = std::copysign(1.0, direction[axis]);
            rays.push_back(ray(from, direction));
        }
    }
    return rays;
}

void expect_no_escapes(Rig& rig) {
    for (const Mesh& mesh : {ball(24), ball(16, 0.3), box(dvec3(-1), dvec3(1))}) {
        for (const auto& [scale, angle, distance] :
             {std::tuple(1.0, 0.0, 0.0), {1e-3, 0.7, 0.0}, {1e5, 2.0, 3e5}, {1.0, 0.0, 1000.0}}) {
            const Scene scene = scene_of({mesh.placed(scale, angle, dvec3(distance))});
            rig.renderer.set_scene(scene);
            for (const dvec3& inside : {dvec3(0), dvec3(0.31, -0.2, 0.13), dvec3(0, 0.5, 0)}) {
                const Rays rays = rays_at_seams(*scene.geometry, inside * scale + distance);
                EXPECT_EQ(misses(rig.trace(rays)), 0) << "scale " << scale << ", distance " << distance;
                EXPECT_EQ(misses(rig.trace(rays, RayQuery::any_blocker)), 0) << "scale " << scale;
            }
        }
    }
}

TEST(Hits, NoRayEscapesAClosedMesh) {
    Rig rig({});
    expect_no_escapes(rig);
}

TEST(Hits, NorDoesOneWhereMultiplyAndAddAreNotFused) {
    Device device = default_device();
    device.has_fast_fma = false;
    Rig rig(device, {});
    expect_no_escapes(rig);
}

TEST(Hits, RaysAlongTheFacesOfBoxesStillHit) {
    Rig rig(scene_of({floor_mesh(8, 16)}));
    Rays rays;
    for (int x = -8; x <= 8; ++x) {
        for (int z = -8; z <= 8; ++z) {
            rays.push_back(ray({x, 3, z}, {0.0, -1, -0.0}));
            rays.push_back(ray({x, -3, z}, {-0.0, 1, 0.0}));
        }
    }
    for (const shared::Hit& hit : rig.trace(rays)) ASSERT_NEAR(hit.t, 3, 1e-6);
}

TEST(Hits, OfCoincidentTrianglesTheLowestWins) {
    Mesh copies = soup(1, 1, 6);
    copies.triangles.resize(300, copies.triangles[0]);
    const dvec3 center = (copies.positions[0] + copies.positions[1] + copies.positions[2]) / 3.0;
    Rig rig(scene_of({copies}));
    Rays rays = random_rays(200, 3, 7);
    for (shared::RayRecord& each : rays) each = ray(vec3(each.origin), center - dvec3(each.origin));
    for (const shared::Hit& hit : rig.trace(rays)) ASSERT_EQ(hit.primitive, 0);
}

TEST(Hits, SpheresAndTrianglesShareATree) {
    Scene scene = scene_of({floor_mesh(10)});
    add_sphere(scene, {0, 2, 0}, 1);
    add_sphere(scene, {5000, 1, 0}, 0.01);
    const Hits hits =
        Rig(scene).trace({ray({0.6, 5, 0}, {0, -1, 0}), ray({0, 2, 0}, {0, 0, 2}), ray({3, 5, 1}, {0, -1, 0}),
                          ray({0, 1, 0.006}, {1, 0, 0}, 10), ray({0, 5, 0}, {0, 1, 0})});
    EXPECT_THAT(hits[0], testing::FieldsAre(testing::FloatNear(2.2F, 1e-6F), 0, 0, 2, NO_INSTANCE));
    EXPECT_THAT(hits[1], testing::FieldsAre(testing::FloatNear(0.5F, 1e-6F), 0, 0, 2, NO_INSTANCE));
    EXPECT_THAT(hits[2], testing::FieldsAre(testing::FloatEq(5), testing::FloatEq(0.55F),
                                            testing::FloatNear(0.1F, 1e-6F), 1, NO_INSTANCE));
    EXPECT_THAT(hits[3], testing::FieldsAre(testing::FloatNear(4999.992F, 1e-3F), 0, 0, 3, NO_INSTANCE));
    EXPECT_THAT(hits[4], testing::FieldsAre(HUGE_VALF, 0, 0, -1, NO_INSTANCE));
}

TEST(Hits, RaysThatMakeNoSenseMiss) {
    const double nan = std::nan("");
    const Rays rays{ray({0, 0, 0}, {0, 0, 0}),       ray({nan, 0, 0}, {1, 0, 0}),
                    ray({0, 0, 0}, {0, -nan, 1}),    ray({0, 0, 0}, {HUGE_VAL, 0, 0}),
                    ray({0, 0, 0}, {1, 0, 0}, 2, 1), ray({0, 0, 0}, {1, 0, 0}, 0, NAN)};
    EXPECT_EQ(misses(Rig(scene_of({ball(8)})).trace(rays)), rays.size());
}

TEST(Hits, AnEmptySceneAndAnEmptyListWork) {
    Rig rig({});
    EXPECT_EQ(misses(rig.trace(random_rays(100, 1, 8))), 100);
    EXPECT_TRUE(rig.trace({}).empty());
}

TEST(Hits, ATreeThatWantsToBeAChainStaysWithinItsStack) {
    // Each triangle is twice the size of the last, so the SAH peels them off one at a time.
    Mesh steps;
    for (uint32_t i = 0; i < 70; ++i) {
        const double size = std::exp2(i - 35.0);
        steps.positions.insert(steps.positions.end(), {{size, -size, -size}, {size, size, -size}, {size, 0, size}});
        steps.triangles.emplace_back(3 * i, 3 * i + 1, 3 * i + 2);
    }
    Rig rig(scene_of({steps}));
    EXPECT_GT(rig.renderer.device().tree().shape.stack_entries, 10);
    for (const Stack stack : {Stack::private_memory, Stack::local_memory}) {
        const Hits hits = rig.trace({ray({0, 0, 0}, {1, 0, 0}), ray({0, 0, 0}, {1, 0, 0}, 3)}, RayQuery::nearest,
                                    {.every_kernel = {.stack = stack}});
        EXPECT_EQ(hits[0].primitive, 0);
        EXPECT_EQ(hits[1].primitive, 37);
    }
}

}  // namespace
}  // namespace gnomon::test
