#include "tests/support/instances.h"

#include <gmock/gmock.h>

#include "engine/render/inspect/probe.h"
#include "tests/render/embree.h"
#include "tests/render/paths.h"

namespace gnomon::test {
namespace {

const LaunchSettings exhaustive{.traversal = Traversal::exhaustive};

/// A soup that is drawn together into the corners of its cube.
Mesh clumps() {
    Mesh mesh = soup(2100, 0.03, 2);
    for (const uvec3& at : mesh.triangles) {
        const dvec3 move = 0.8 * (glm::sign(mesh.positions[at.x]) - mesh.positions[at.x]);
        for (const uint32_t vertex : {at.x, at.y, at.z}) mesh.positions[vertex] += move;
    }
    return mesh;
}

/// Small instances among large ones that overlap, a flattened one, and a floor that is not instanced.
Twins crowd(const Mesh& large = clumps()) {
    Dice dice(1);
    std::vector<Copy> copies;
    for (uint32_t i = 0; i < 40; ++i)
        copies.push_back({i % 10 == 0 ? 1U : 0U, any_matrix(dice, i % 10 == 0 ? 1.5 : 0.2, dice.in_cube(1.5))});
    copies.push_back({2, matrix_of({{0, 0.3, 1}, {10, 20, 30}, {1, 1, 0}})});
    return {{ball(5, 0.2), large, soup(1, 1, 3)}, copies, {floor_mesh(3, 40).placed(1, 0, {0, -2, 0})}};
}

/// The fraction of the rays whose hit is on another triangle than Embree's in the baked scene, or elsewhere on it.
double share_unlike_embrees(const Scene& scene, const Scene& baked, const Rays& rays, const Hits& hits) {
    const Embree embree(baked);
    size_t found = 0;
    size_t wrong = 0;
    for (size_t i = 0; i < rays.size(); ++i) {
        const shared::Hit truth = embree.trace(rays[i]);
        const shared::Hit& hit = hits[i];
        found += truth.primitive >= 0 ? 1 : 0;
        if (truth.primitive < 0 || hit.primitive < 0) {
            wrong += truth.primitive != hit.primitive ? 1 : 0;
            continue;
        }
        const uint64_t number =
            number_in_file(*scene.geometry, hit.primitive, stored_instance(*scene.geometry, hit.instance));
        const bool is_close = std::abs(hit.t - truth.t) < 1e-4 && std::hypot(hit.u - truth.u, hit.v - truth.v) < 0.01;
        wrong += number == static_cast<uint64_t>(truth.primitive) && is_close ? 0 : 1;
    }
    EXPECT_GT(found, rays.size() / 20);
    return static_cast<double>(wrong) / static_cast<double>(rays.size());
}

/// The fraction of the values that differ by over 1%.
double share_unlike(const std::vector<float>& a, const std::vector<float>& b) {
    size_t count = 0;
    for (size_t i = 0; i < a.size(); ++i) count += a[i] == b.at(i) || std::abs(a[i] - b[i]) < 0.01 ? 0 : 1;
    return static_cast<double>(count) / static_cast<double>(a.size());
}

TEST(Instances, EveryBuilderAndWidthGivesEmbreesHitsAndTheExhaustiveTracers) {
    const Twins twins = crowd();
    const Rays rays = random_rays(3000, 2, 4);
    for (const DeviceKind kind : {DeviceKind::gpu, DeviceKind::cpu}) {
        Rig rig(twins.instanced, {}, kind);
        const Hits truth = rig.trace(rays, RayQuery::nearest, exhaustive);
        EXPECT_LT(share_unlike_embrees(twins.instanced, twins.baked, rays, truth), 1e-3);
        for (const Builder builder : {Builder::device, Builder::host}) {
            rig.renderer.device().set_builder(builder);
            rig.renderer.device().rebuild_tree();
            EXPECT_EQ(rig.renderer.device().trees().built_by(), builder);
            EXPECT_EQ(differences(rig.trace(rays), truth), 0);
        }
    }
}

/// Counts each instance's entries in the TLAS, and checks the bound on the depth of the traversal stack.
std::map<int32_t, size_t> entries_in(const Scene& scene) {
    Rig rig(scene);
    const DeviceTree& tree = rig.renderer.device().tree();
    std::map<int32_t, size_t> entries;
    uint32_t deepest = 0;
    const std::function<void(int32_t, uint32_t)> traverse = [&](int32_t reference, uint32_t stacked) {
        deepest = std::max(deepest, stacked);
        if (reference >= 0) {
            const std::vector<DeviceTree::Child> children = tree.children_of(reference);
            for (const DeviceTree::Child& child : children)
                traverse(child.reference, stacked + static_cast<uint32_t>(children.size()) - 1);
        } else if (static_cast<uint32_t>(~reference) >= tree.tlas().first_tlas_leaf) {
            shared::Leaf entry{};
            tree.leaves.read({&entry, 1}, static_cast<uint32_t>(~reference));
            ++entries[std::bit_cast<int32_t>(entry.corners[3].w)];
            traverse(std::bit_cast<int32_t>(entry.corners[2].x), stacked);
        }
    };
    traverse(tree.tlas().root, 1);
    EXPECT_LE(deepest, tree.shape.stack_entries);
    return entries;
}

TEST(Instances, LargeOnesThatOverlapAreRebraidedUnlessTheyFillTheirBoxes) {
    const std::map<int32_t, size_t> entries = entries_in(crowd().instanced);
    EXPECT_GE(entries.at(10), 4);
    EXPECT_EQ(entries.at(11), 1);
    EXPECT_EQ(entries_in(crowd(soup(2100, 0.03, 2)).instanced).at(10), 1);
}

TEST(Instances, NoRayPassesBetweenTrianglesOrIsLostByABox) {
    Dice dice(5);
    const Mesh shape = box(dvec3(-1), dvec3(1));
    for (const double away : {0.0, 50.0, 1e4}) {
        const dmat4 matrix = any_matrix(dice, 1, away * dice.direction());
        const Twins twins({shape}, {{0, matrix}});
        Rig rig(twins.instanced);
        Rays from_inside;
        Rays from_afar;
        for (int i = 0; i < 4000; ++i) {
            const uvec3 corners = shape.triangles[i % shape.triangles.size()];
            const dvec3 edge = glm::mix(shape.positions[corners[i % 3]], shape.positions[corners[(i + 1) % 3]],
                                        i % 5 == 0 ? 0 : dice.unit());
            const dvec3 goal = transformed(matrix, edge);
            const dvec3 inside = transformed(matrix, dice.in_cube(0.5));
            from_inside.push_back(ray(inside, goal - inside));
            // Along one of the mesh's own axes, no distance along the ray makes up for a miss to the side.
            const dvec3 heading = glm::normalize(i % 2 == 0 ? dvec3(matrix[i % 3]) : dice.direction());
            from_afar.push_back(ray(goal - std::pow(10, dice.between(0, 4)) * heading, heading));
        }
        EXPECT_THAT(rig.trace(from_inside), testing::Each(testing::Field(&shared::Hit::primitive, testing::Ge(0))));
        EXPECT_EQ(differences(rig.trace(from_afar), rig.trace(from_afar, RayQuery::nearest, exhaustive)), 0) << away;
    }
}

TEST(Instances, NoRayPassesBetweenTilesThatMeet) {
    std::vector<Copy> tiles;
    for (int i = 0; i < 16; ++i)
        tiles.push_back({0, matrix_of({{2 * (i % 4) + 1, 0, (i >> 2) * 2 + 1}, {0, 90 * i, 0}})});
    Rig rig(Twins({floor_mesh(1)}, tiles).instanced);
    Dice dice(6);
    Rays rays;
    for (int i = 0; i < 4000; ++i) {
        const dvec3 goal(2 + 2 * (i % 3), 0, i % 7 == 0 ? 4 : dice.between(1, 7));
        const dvec3 start = goal + dice.in_cube(3) + dvec3(0, 4, 0);
        rays.push_back(ray(start, goal - start));
    }
    EXPECT_THAT(rig.trace(rays), testing::Each(testing::Field(&shared::Hit::primitive, testing::Ge(0))));
}

TEST(Instances, NoFaceOfAConvexOneShadowsItself) {
    Dice dice(7);
    for (const double away : {0.0, 30.0, 3000.0}) {
        const dvec3 place = away * dice.direction();
        Rig rig(Twins({box(dvec3(-1), dvec3(1))}, {{0, any_matrix(dice, 1, place)}}).instanced);
        const dvec3 toward = dice.direction();
        const std::vector<float> shadow =
            rig.render(sunlit({place + 5.0 * toward, place}, toward + 0.7 * dice.direction(), View::reason), {96, 96});
        EXPECT_THAT(shadow, testing::Not(testing::Contains(VERDICT_BLOCKED))) << away;
    }
}

TEST(Instances, ViewsAreThoseOfTheBakedScene) {
    Dice dice(8);
    const Texture holes{"holes", {2, 1}, {255, 0, 0, 255, 0, 255, 0, 0}};
    std::vector<Copy> copies;
    for (uint32_t i = 0; i < 8; ++i) copies.push_back({i % 2, any_matrix(dice, 0.5, dice.in_cube(1) + dvec3(0, 1, 0))});
    Twins twins({ball(6), quad({-1, 0, -1}, {2, 0, 0}, {0, 0, 2})}, copies, {floor_mesh(3)}, {holes});
    for (Scene* scene : {&twins.baked, &twins.instanced}) {
        // Of the copies of one mesh, only these have holes.
        for (const size_t copy : {3, 5}) scene->materials[copy] = {.alpha_mode = AlphaMode::mask, .color_map = {0}};
        scene->materials[7] = {.color_map = {0}};
        scene->objects[2].hidden = true;
        scene->objects[4].casts_shadow = false;
    }
    Rig baked(twins.baked);
    Rig instanced(twins.instanced);
    for (const View view : {View::shaded, View::normal, View::object, View::blocker, View::back_faces, View::uv}) {
        const Settings settings = sunlit({{1, 3, 5}, {0, 0.8, 0}}, {1, 3, 1}, view);
        EXPECT_LT(share_unlike(instanced.render(settings, {64, 48}), baked.render(settings, {64, 48})), 2e-3)
            << info_of(view).name;
    }
}

TEST(Instances, UnevenlyScaledEmittersLightAsBakedOnesDo) {
    Twins twins({box(dvec3(-1), dvec3(1))},
                {{0, matrix_of({{-2, 0, 2}, {0, 0, 20}, {0.05, 1, 0.4}})},
                 {0, matrix_of({{2, 0, 1}, {30, 0, 0}, {-0.5, 0.1, 0.1}})}},
                {quad({-5, -5, 0}, {10, 0, 0}, {0, 10, 0})});
    for (Scene* scene : {&twins.baked, &twins.instanced}) {
        scene->materials[0].emission = vec3(3);
        scene->materials[1].emission = vec3(9);
    }
    Settings settings = path_settings(0, 256);
    settings.transport.bounces = 0;
    const double truth = mean_of(Rig(twins.baked).render(settings, {12, 12}));
    Rig rig(twins.instanced);
    for (const Sampling sampling : {Sampling::both, Sampling::lights}) {
        settings.transport.sampling = sampling;
        EXPECT_NEAR(mean_of(rig.render(settings, {12, 12})), truth, 0.02 * truth);
    }
}

TEST(Instances, MovingTurningAndScalingLeaveAllButTheTlasAlone) {
    const std::vector<Mesh> meshes{ball(8, 0.3).placed(0.5), soup(300, 0.2, 1)};
    Scene scene = Twins({meshes[0]}, {{0, dmat4(1)}}, {meshes[1]}).instanced;
    Rig rig(scene);
    RenderDevice& device = rig.renderer.device();
    const Rays rays = random_rays(2000, 1.5, 3);
    Dice dice(9);
    std::vector<uint32_t> below;
    for (int step = 0; step < 3; ++step) {
        std::vector<Mesh> moved;
        for (size_t index = 0; index < meshes.size(); ++index) {
            Object& object = scene.objects[index];
            object.offset = dice.in_cube(0.5);
            object.rotate = dice.in_cube(180);
            object.scale = dvec3(step == 1 ? -1 : 1, 1, 1) + dice.in_cube(0.5);
            const dvec3 middle = object.bounds.center();
            moved.push_back(
                under(matrix_of({middle + object.offset, object.rotate, object.scale}) * translation(-middle),
                      meshes[index]));
        }
        device.set_scene(scene);
        EXPECT_LT(share_unlike_embrees(scene, scene_of(moved), rays, rig.trace(rays)), 1e-3);
        EXPECT_LT(glm::distance(device.bounds().min, bounds_of(scene_of(moved)).min), 1e-6);
        const std::vector<uint32_t> nodes = device.tree().nodes.read(device.tree().node_words);
        if (step > 0) {
            EXPECT_EQ(nodes, below);
        }
        below = nodes;
    }
}

TEST(Instances, ASphereThatIsMovedAndScaledIsMetOnlyWhereItNowIs) {
    Scene scene = sphere_cloud(0, 1);
    add_sphere(scene, {0, 0, 0}, 1);
    Rig rig(scene);
    scene.objects[0].offset = {5, 0, 0};
    scene.objects[0].scale = dvec3(2);
    rig.renderer.set_scene(scene);
    const Hits hits = rig.trace({ray({0, 0, 9}, {0, 0, -1}), ray({5, 0, 9}, {0, 0, -1}), ray({6.9, 0, 9}, {0, 0, -1})});
    EXPECT_EQ(hits[0].primitive, -1);
    EXPECT_FLOAT_EQ(hits[1].t, 7);
    EXPECT_NEAR(hits[2].t, 9 - std::sqrt(4 - 1.9 * 1.9), 1e-4);
}

TEST(Instances, TheProbeNamesTheCopyAndTraversesItsBlas) {
    const Twins twins({box(dvec3(-1), dvec3(1))}, {{0, matrix_of({{0, 4, 0}, {0, 30, 0}, {2, 0.1, 2}})},
                                                   {0, matrix_of({{0.1, 0, 0.2}, {0, 10, 0}, {-1, 0.5, 1}})}});
    const Settings settings = sunlit({{0, 3, 5}, {0, 0.5, 0}}, {0, 1, 0});
    Rig baked(twins.baked);
    Rig instanced(twins.instanced);
    const Probe truth = probe_pixel(baked.renderer, settings, {9, 9}, {4, 4});
    const Probe probe = probe_pixel(instanced.renderer, settings, {9, 9}, {4, 4});
    const SurfaceHit& hit = probe.hit.value();
    EXPECT_TRUE(probe.exhaustive_agrees);
    EXPECT_FALSE(probe.back_face);
    EXPECT_EQ(hit.object, 1U);
    EXPECT_EQ(hit.triangle, truth.hit.value().triangle);
    for (size_t i = 0; i < 3; ++i)
        EXPECT_LT(glm::distance(hit.corners.value()[i], truth.hit->corners.value()[i]), 1e-6);
    EXPECT_EQ(probe.lights[0].blocker.value().object, 0U);
    EXPECT_EQ(probe.lights[0].exhaustive_verdict, Verdict::blocked);
    const auto holds_hit = [&](const Visit& visit) {
        return visit.is_leaf && visit.depth >= 3 &&
               glm::clamp(hit.position, visit.box.min, visit.box.max) == hit.position;
    };
    EXPECT_THAT(probe.ray.visits, testing::Contains(testing::Truly(holds_hit)));
}

TEST(Instances, ASkinAndAMorphOnTheDeviceFollowTheirFormulas) {
    constexpr uint32_t rings = 24;
    const Rays rays = random_rays(2000, 2, 10);
    for (const DeviceKind kind : {DeviceKind::gpu, DeviceKind::cpu}) {
        Scene scene = bending_scene(rings);
        Rig rig(scene, {}, kind);
        for (const double seconds : {0.9, 0.25}) {
            scene.playhead = {0, seconds};
            rig.renderer.set_scene(scene);
            const Scene baked = scene_of({bent(ball(rings), seconds)});
            const Hits hits = rig.trace(rays);
            EXPECT_LT(share_unlike_embrees(scene, baked, rays, hits), 1e-3);
            EXPECT_EQ(differences(hits, rig.trace(rays, RayQuery::nearest, exhaustive)), 0);
            if (kind == DeviceKind::gpu) continue;
            const Settings settings = sunlit({{1, 1, 6}, {0, 0, 0}}, {1, 1, 1}, View::normal);
            EXPECT_LT(share_unlike(rig.render(settings, {32, 32}), Rig(baked).render(settings, {32, 32})), 2e-3);
            const SurfaceHit hit = probe_pixel(rig.renderer, settings, {9, 9}, {4, 4}).hit.value();
            const vec3 corner = baked.geometry->positions[baked.geometry->triangles[hit.triangle.value()].x];
            EXPECT_LT(glm::distance(hit.corners.value()[0], dvec3(corner)), 1e-5);
        }
    }
}

}  // namespace
}  // namespace gnomon::test
