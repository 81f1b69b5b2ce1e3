// Passes are rows of data: nothing depends on a row's address or name, or on its being built in.
#include <gmock/gmock.h>

#include "engine/render/device/frame_setup.h"
#include "tests/render/rig.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

/// A copy of a built-in pass and of its source file, with another file name, kernel name and address.
const Pass& add_copy_of(const Pass& original, KernelSources& sources) {
    const std::string function = fmt::format("copy_of_{}", original.name());
    const std::string file = function + ".cl";
    const std::string declaration = fmt::format("kernel void {}(", original.name());
    std::string text = sources.expand(std::string(original.kernel.file));
    sources.set(file, text.replace(text.find(declaration), declaration.size(), "kernel void " + function + "("));
    if (const Pass* earlier = find_pass(function)) return *earlier;
    Pass copy = original;
    copy.kernel = {file, function};
    return add_pass(copy);
}

auto plan_of(const Step& step) {
    return std::tuple(step.work.items, step.work.group, step.work.weight, step.work.local.entries, step.stack,
                      step.method, step.traversals, step.rays_per_item, step.writes);
}

TEST(Passes, OneMadeAtRunTimeIsPlannedLikeTheBuiltInOneThatItCopies) {
    KernelSources sources;
    std::vector<std::pair<const Pass*, const Pass*>> pairs;
    for (const Pass* original : {&pass::primary, &pass::shadows, &pass::rays, &pass::exhaustive, &pass::start_paths,
                                 &pass::trace_from_eye, &pass::connect_paths, &pass::transmittance, &pass::sensors})
        pairs.emplace_back(original, &add_copy_of(*original, sources));
    Rig rig(mixed_scene(), sources, DeviceKind::cpu);
    RenderDevice& device = rig.renderer.device();
    const Defines one_light = Defines().with("SEVERAL_LIGHTS", 0);
    // Planning alone needs no compiled kernels, and this lets it work with stand-ins.
    device.compute().kernels.start_all([&] {
        for (const auto& [original, copy] : pairs) {
            for (const LaunchSettings& launch : {LaunchSettings{}, LaunchSettings{.every_kernel = {Size{4, 2}}},
                                                 LaunchSettings{.every_kernel = {.stack = Stack::local_memory}}}) {
                EXPECT_EQ(plan_of(device.prepare(*copy, launch, {40, 1}, one_light, Coherence::fans)),
                          plan_of(device.prepare(*original, launch, {40, 1}, one_light, Coherence::fans)))
                    << original->name();
            }
        }
        EXPECT_EQ(device.prepare(*pairs[1].second, {}, {40, 1}, one_light, Coherence::bundles).method,
                  TraversalMethod::beam);
        EXPECT_THAT(device.prepare(*pairs[1].second, {}, {40, 1}).traversals,
                    testing::ElementsAre(TraversalMethod::plain, TraversalMethod::beam));
        EXPECT_EQ(device.prepare(*pairs[4].second, {}, {40, 1}).work.group, (Size{32, 8}));

        Pass without_beams = pass::primary;
        without_beams.traversals = {TraversalMethod::culling};
        without_beams.default_group = {2, 16};
        const Step step = device.prepare(without_beams, {}, {40, 1}, {}, Coherence::fans);
        EXPECT_EQ(step.method, TraversalMethod::culling);
        EXPECT_EQ(step.work.group, (Size{2, 16}));
    });
}

TEST(Passes, OnesMadeAtRunTimeAreLaunchedLikeTheBuiltInOnes) {
    KernelSources sources;
    // The first is a plain kernel that compiles only with the scene's macros.
    const Pass& list_rays = add_copy_of(pass::list_primary_rays, sources);
    const Pass& trace_rays = add_copy_of(pass::rays, sources);
    Rig rig(mixed_scene(), sources);
    RenderDevice& device = rig.renderer.device();
    constexpr Size picture{24, 16};
    const shared::Frame frame = frame_for(mixed_settings(), View::depth, dvec3(0), device.bounds(), picture);
    const Buffer<shared::RayRecord> rays(rig.context, picture.area(), "the rays");
    const Buffer<shared::Hit> hits(rig.context, picture.area(), "the hits");
    device.launcher().clear_times();
    device.launcher().run([&] {
        device.launch(device.prepare(list_rays, {}, picture), frame, rays);
        device.launch_rays(device.prepare_rays(picture, RayQuery::nearest, Traversal::bvh, {}, {&trace_rays}),
                           {rays, hits, picture});
    });
    ASSERT_EQ(device.launcher().times().size(), 2);
    EXPECT_EQ(device.launcher().times()[1].name, "copy_of_trace_rays");
    EXPECT_EQ(device.launcher().times()[1].tally, picture.area());

    const Hits found = device.read_hits(hits, picture.area());
    EXPECT_GT(std::count_if(found.begin(), found.end(), [](const auto& hit) { return hit.primitive >= 0; }), 50);
    const Hits truth = rig.trace(rays.read(picture.area()), RayQuery::nearest, {.traversal = Traversal::exhaustive});
    EXPECT_EQ(differences(found, truth), 0);
}

TEST(Passes, ANameThatIsTakenIsRefused) {
    EXPECT_THAT(error_of([] { add_pass(pass::shade); }), HasSubstr("already a pass called shade"));
}

TEST(Passes, AViewAllocatesOnlyTheBuffersThatItUses) {
    using enum Resource;
    Rig rig(mixed_scene());
    RenderDevice& device = rig.renderer.device();
    constexpr Size picture{8, 8};
    Film sums;
    sums.reset(rig.context, picture, {0, picture.height});
    const std::vector<std::pair<View, Resources>> cases{
        {View::depth, {hits}},
        {View::shadow, {hits, visibility}},
        {View::steps, {hits, rays, step_counts}},
        {View::blocker, {hits, rays, visibility, blockers}},
        {View::sky, {hits, transmittance}},
        {View::disagree, {hits, rays, visibility, blockers, reference_hits, reference_visibility}}};
    for (const auto& [view, used] : cases) {
        const Settings settings = sunlit(mixed_settings().camera, {1, 3, 1}, view);
        FrameTile tile{settings, frame_for(settings, view, dvec3(0), device.bounds(), picture), picture};
        tile.frame.film_width = picture.width;
        DirectIntegrator integrator(device, rig.renderer.lighting(settings));
        device.launcher().run([&] { integrator.steps(tile, sums).launch(); });
        for (const Resource resource :
             {rays, hits, blockers, visibility, step_counts, transmittance, reference_hits, reference_visibility}) {
            EXPECT_EQ(integrator.buffers()[resource].handle() != nullptr, used.has(resource))
                << info_of(view).name << ", resource " << static_cast<int>(resource);
        }
    }
}

}  // namespace
}  // namespace gnomon::test
