#include "engine/render/scene_tracer.h"

#include <bit>

#include "engine/bvh/primitives.h"
#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

KernelChoice over(const KernelChoice& first, const KernelChoice& second) {
    return {first.group ? first.group : second.group, first.stack ? first.stack : second.stack};
}

KernelChoice wish_for(const Pass& pass, const LaunchSettings& settings) {
    KernelChoice general = settings.every_kernel;
    if (!pass.per_pixel) general.group.reset();
    const auto own = settings.kernels.find(pass.name());
    return own == settings.kernels.end() ? general : over(own->second, general);
}

/// Square tiles keep a group's rays together. The other passes stream through memory, and like rows.
KernelChoice default_for(const Pass& pass) {
    return {pass.kind == PassKind::walks_tree ? Size{8, 8} : Size{16, 8}, Stack::private_memory};
}

}  // namespace

SceneTracer::SceneTracer(const Context& context, KernelSources sources)
    : compute_(context, std::move(sources)),
      device_scene_(context, scene_),
      tree_(upload(context, build_on_host(scene_))) {}

void SceneTracer::set_scene(const Scene& scene) {
    DeviceScene uploaded(compute_.context, scene, &device_scene_);
    if (!same_shapes(scene, scene_)) {
        const Stopwatch watch;
        tree_ = upload(compute_.context, build_on_host(scene));
        build_ms_ = watch.ms();
    }
    if (scene.geometry != scene_.geometry) compute_.kernels.forget_speeds();
    device_scene_ = std::move(uploaded);
    scene_ = scene;
    bounds_ = bounds_of(scene);
    ++version_;
}

LocalPerItem<cl_int> SceneTracer::local_stack(Stack stack) const {
    return {stack == Stack::local_memory ? tree_.stack_entries : 0, "the stack"};
}

Step SceneTracer::step_for(const Pass& pass, const KernelChoice& choice, Size items, const Defines& defines) {
    Defines all = pass.kind == PassKind::plain ? defines : defines.with(device_scene_.defines());
    Work work{items, choice.group.value()};
    const Stack stack = pass.kind == PassKind::walks_tree ? choice.stack.value() : Stack::private_memory;
    if (pass.kind == PassKind::walks_tree) {
        // Entries that are never reached cost nothing, and few sizes mean few compilations.
        const uint32_t entries = std::max(std::bit_ceil(tree_.stack_entries), 64U);
        all = all.with("LOCAL_STACK", stack == Stack::local_memory).with("STACK_ENTRIES", static_cast<int>(entries));
        work.local = local_stack(stack).need();
    }
    if (!pass.per_pixel) work.group = {static_cast<uint32_t>(std::min<size_t>(work.group.area(), UINT32_MAX)), 1};
    return {&pass, &compute_.kernels.get(pass.kernel, all), work, stack};
}

Step SceneTracer::prepare(const Pass& pass, const LaunchSettings& settings, Size items, const Defines& defines) {
    const KernelChoice wish = wish_for(pass, settings);
    Step step = step_for(pass, over(wish, default_for(pass)), items, defines);
    const std::optional<Refusal> refusal = plan_launch(step.work, step.kernel->limits).refusal;
    if (refusal && refusal->nearest && !wish.group) step.work.group = *refusal->nearest;
    return step;
}

void SceneTracer::launch_rays(const Buffer<shared::RayRecord>& rays, const Buffer<shared::Hit>& hits, uint32_t count,
                              Seek seek, const LaunchSettings& settings) {
    const Defines defines = Defines()
                                .with("ANY_HIT", seek == Seek::any_blocker)
                                .with("STOPS", seek == Seek::nearest ? PART_STOPS_VIEW : PART_STOPS_LIGHT);
    launch<pass::rays.kind>(prepare(pass::rays, settings, {count, 1}, defines), rays, hits);
}

std::vector<shared::Hit> SceneTracer::trace(std::span<const shared::RayRecord> rays, Seek seek,
                                            const LaunchSettings& settings, uint32_t repeats,
                                            std::vector<double>* times) {
    if (times != nullptr) times->assign(repeats, 0);
    const Device& device = compute_.context.device();
    const size_t most =
        std::min({device.max_allocation, device.global_memory / 4, uint64_t{1} << 30}) / sizeof(rays[0]);
    std::vector<shared::Hit> hits(rays.size());
    for (size_t first = 0; first < rays.size(); first += most) {
        const size_t count = std::min(most, rays.size() - first);
        rays_.reserve(compute_.context, count, "the rays");
        hits_.reserve(compute_.context, count, "the hits");
        rays_.write(rays.subspan(first, count));
        const auto all = [&] { launch_rays(rays_, hits_, static_cast<uint32_t>(count), seek, settings); };
        launcher().run(all);
        for (uint32_t repeat = 0; times != nullptr && repeat < repeats; ++repeat) {
            launcher().clear_times();
            launcher().run(all);
            (*times)[repeat] += launcher().total_ms();
        }
        hits_.read(std::span(hits).subspan(first, count));
    }
    return hits;
}

}  // namespace gnomon
