// Beam (frustum) traversal, against the exhaustive tracer. On a CPU beams are ray packets. A GPU's form, with one beam
// for each sub-group, runs in Oclgrind's part "beams", and in the test of sub-groups wherever the device has them.
#include <gmock/gmock.h>

#include "tests/render/beams.h"
#include "tests/render/paths.h"

namespace gnomon::test {
namespace {

size_t hits_among(const Hits& hits) {
    return std::count_if(hits.begin(), hits.end(), [](const shared::Hit& hit) { return hit.primitive >= 0; });
}

bool has_subgroups(const Device& device) {
    return !device.is_pocl() && (!device.subgroup_language.empty() || has_warps(device));
}

/// From `eye` toward the vertices of a level grid, and the middles of its edges.
Rays fan_at_seams(const dvec3& eye, int cells) {
    Rays rays;
    for (int tile = 0; tile < cells * cells / 16; ++tile) {
        for (int i = 0; i < 64; ++i) {
            const glm::ivec2 place = 8 * glm::ivec2(tile % (cells / 4), tile / (cells / 4)) + glm::ivec2(i % 8, i / 8);
            const dvec2 inside = glm::max(place, 1) - cells;
            rays.push_back(ray(eye, dvec3(inside.x, 0, inside.y) / (1.0 * cells) - eye));
        }
    }
    return rays;
}

TEST(Beams, FindWhatTheExhaustiveTracerFindsInEveryBit) {
    Rig rig({});
    for (const auto& [scale, distance] : {std::pair(0.05, 0.0), {0.3, 0.0}, {0.05, 3000.0}}) {
        const dvec3 middle(distance, 0, 0);
        Scene scene = scene_of({soup(2000, scale, 1).placed(1, 0, middle), ball(20, 0.1).placed(0.6, 0, middle),
                                floor_mesh(1, 8).placed(1, 0, middle)});
        add_sphere(scene, middle + 0.5, 0.3);
        rig.renderer.set_scene(scene);
        Rays rays = ray_bundles(240, middle, 2);
        rays.resize(rays.size() - 21);
        EXPECT_EQ(traversal_errors(rig, rays), 0) << scale << ", " << distance;
        EXPECT_GT(hits_among(rig.trace(rays)), rays.size() / 2);
    }
    rig.renderer.set_scene(mixed_scene());
    EXPECT_EQ(traversal_errors(rig, ray_bundles(120, {0, 0.5, 0}, 3)), 0);
}

TEST(Beams, GoThroughInstances) {
    Rig rig({});
    for (const double distance : {0.0, 3000.0}) {
        const dvec3 middle(0, distance, distance);
        rig.renderer.set_scene(scattered_instances(30, middle));
        const Rays rays = ray_bundles(240, middle, 5);
        EXPECT_EQ(traversal_errors(rig, rays), 0) << distance;
        EXPECT_GT(hits_among(rig.trace(rays)), rays.size() / 2);
    }
}

TEST(Beams, NeedNoSingleRaysToBeWatertight) {
    // The fallback to single rays is disabled here, so only the beams can find hits.
    KernelSources sources;
    std::string text = sources.expand("trace_rays.cl");
    // A GPU's form and a CPU's each have such a fallback.
    text.insert(text.rfind("!is_done"), "!BEAMS * ");
    text.insert(text.find("!is_done"), "!BEAMS * ");
    sources.set("trace_rays.cl", text);
    constexpr int cells = 128;
    Rig rig(scene_of({floor_mesh(1, cells)}), sources);
    const LaunchSettings beams{.every_kernel = {.walk = TraversalMethod::beam}};
    for (const dvec3& eye : {dvec3(0, 32, 0), dvec3(20, -31, 7)}) {
        const Rays rays = fan_at_seams(eye, cells);
        EXPECT_EQ(hits_among(rig.trace(rays, RayQuery::nearest, beams)), rays.size());
    }
    EXPECT_EQ(hits_among(rig.trace(random_rays(1024, 1, 1), RayQuery::nearest, beams)), 0);
}

TEST(Beams, ThatFallBackToSingleRaysKeepWhatTheyHaveFound) {
    Rig rig(scene_of({soup(2000, 0.2, 1)}));
    rig.renderer.device().compute().kernels.set_macros({{"PACKET_STEPS", {"12"}}, {"TEAM_STEPS", {"8"}}});
    EXPECT_EQ(traversal_errors(rig, ray_bundles(120, dvec3(0), 4)), 0);
}

TEST(Beams, DrawThePictureOfSingleRays) {
    Rig rig(mixed_scene());
    for (Settings settings : {mixed_settings(), mixed_path_settings(2)}) {
        if (traces_paths(settings)) settings.lighting.lights.resize(1);
        settings.camera.aperture = 0.02;
        settings.launch.every_kernel.walk = TraversalMethod::plain;
        const std::vector<float> expected = rig.render(settings, {201, 150});
        settings.launch.every_kernel.walk = TraversalMethod::beam;
        rig.renderer.poison_buffers();
        EXPECT_EQ(differences(rig.render(settings, {201, 150}), expected), 0);
        const std::vector<PassReport> passes = rig.renderer.passes(settings, {201, 150});
        EXPECT_EQ(passes.at(1).method, TraversalMethod::beam);
    }
}

TEST(Beams, AndTheOtherTraversalsOfSubgroupsFindWhatTheExhaustiveTracerFinds) {
    Rig rig({}, {}, DeviceKind::gpu);
    if (!has_subgroups(rig.context.device())) GTEST_SKIP() << "needs sub-groups";
    Rays rays = ray_bundles(120, dvec3(0), 6);
    const Rays scattered = random_rays(3001, 1, 7);
    rays.insert(rays.end(), scattered.begin(), scattered.end());
    for (const Scene& scene : {scene_of({soup(2000, 0.2, 1), floor_mesh(1, 8)}), scattered_instances(30, dvec3(0))}) {
        rig.renderer.set_scene(scene);
        for (const TraversalMethod method :
             {TraversalMethod::beam, TraversalMethod::refilling, TraversalMethod::stealing})
            EXPECT_EQ(traversal_errors(rig, rays, method), 0) << name_of(method);
        // Rays from one point get a simpler beam. Some of these lean both ways along two axes.
        const Rays fan = fan_at_seams({0.1, 9, -0.2}, 48);
        ASSERT_EQ(coherence_of(fan, 3), Coherence::fans);
        EXPECT_EQ(traversal_errors(rig, fan), 0);
    }
}

TEST(Beams, OfSubgroupsShareTheBlockersOfSeveralLights) {
    Rig rig(mixed_scene(), {}, DeviceKind::gpu);
    if (!has_subgroups(rig.context.device())) GTEST_SKIP() << "needs sub-groups";
    Settings settings = mixed_settings();
    ASSERT_GT(settings.lighting.lights.size(), 1);
    settings.launch.traversal = Traversal::exhaustive;
    const std::vector<float> expected = rig.render(settings, {201, 150});
    settings.launch.traversal = Traversal::bvh;
    for (const TraversalMethod method : {TraversalMethod::beam, TraversalMethod::stealing}) {
        settings.launch.every_kernel.walk = method;
        rig.renderer.poison_buffers();
        EXPECT_EQ(differences(rig.render(settings, {201, 150}), expected), 0) << name_of(method);
        EXPECT_EQ(rig.renderer.passes(settings, {201, 150}).at(1).method, method);
    }
}

TEST(Beams, AListsCoherenceIsJudgedFromNeighbouringRays) {
    Rays rays = fan_at_seams({0, 32, 0}, 128);
    EXPECT_EQ(coherence_of(rays, 3), Coherence::fans);
    for (shared::RayRecord& each : rays) each = ray(vec3(each.origin + each.direction), -vec3(each.direction));
    EXPECT_EQ(coherence_of(rays, 30), Coherence::bundles);
    std::shuffle(rays.begin(), rays.begin() + std::ssize(rays) / 3, std::mt19937(1));
    EXPECT_EQ(coherence_of(rays, 30), Coherence::bundles);
    std::shuffle(rays.begin(), rays.end(), std::mt19937(1));
    EXPECT_EQ(coherence_of(rays, 30), Coherence::none);
}

}  // namespace
}  // namespace gnomon::test
