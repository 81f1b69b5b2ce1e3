#include "engine/render/device/render_device.h"

#include <bit>

#include "engine/render/device/exhaustive_batches.h"
#include "engine/render/device/rescaled_rays.h"
#include "engine/scene/measures.h"
#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

constexpr LocalPerItem<shared::Hit> exhaustive_hits{1, "the reduction"};

KernelChoice over(const KernelChoice& first, const KernelChoice& second) {
    return {first.group ? first.group : second.group, first.stack ? first.stack : second.stack,
            first.walk ? first.walk : second.walk};
}

/// A shadow ray ends at its first hit, so it has nothing to cull by.
bool can_cull(const Pass& pass) {
    return &pass != &pass::shadows && &pass != &pass::connect_paths && &pass != &pass::shares &&
           &pass != &pass::connect_through_glass;
}

bool can_refill(const Pass& pass, const Device& device) {
    return (&pass == &pass::rays || &pass == &pass::extend_paths || &pass == &pass::connect_paths) && has_warps(device);
}

KernelChoice wish_for(const Pass& pass, const LaunchSettings& settings) {
    KernelChoice general = settings.every_kernel;
    if (!pass.per_pixel && !pass.is_queue) general.group.reset();
    const auto own = settings.kernels.find(pass.name());
    return own == settings.kernels.end() ? general : over(own->second, general);
}

TreeSource source_of(const Scene& scene, const DeviceScene& uploaded, const Bounds& bounds) {
    const dvec3& origin = scene.geometry->origin;
    return {scene, uploaded.levels(), uploaded.primitives(),
            bounds.empty() ? Box{vec3(0), vec3(0)} : Box{bounds.min - origin, bounds.max - origin}};
}

}  // namespace

RenderDevice::RenderDevice(const Context& context, KernelSources sources)
    : compute_(context, std::move(sources)), device_scene_(compute_, scene_), trees_(compute_) {}

void RenderDevice::set_scene(const Scene& scene) {
    if (scene.geometry != scene_.geometry || scene.spheres != scene_.spheres ||
        scene.objects.size() != scene_.objects.size() || scene.materials.size() != scene_.materials.size())
        return replace_scene(scene);
    change_scene({changed_among(scene_.objects, scene.objects), changed_among(scene_.materials, scene.materials),
                  scene.playhead});
}

void RenderDevice::replace_scene(const Scene& scene) {
    DeviceScene uploaded(compute_, scene, &device_scene_);
    if (scene.geometry != scene_.geometry) compute_.kernels.forget_speeds();
    const Bounds bounds = bounds_of(scene);
    trees_.rebuild(source_of(scene, uploaded, bounds), builder_);
    device_scene_ = std::move(uploaded);
    if (&scene != &scene_) scene_ = scene;
    bounds_ = bounds;
    ++version_;
}

void RenderDevice::change_scene(const SceneChanges& changes) {
    const Stopwatch watch;
    const SceneChanges before = make_changes(changes, scene_);
    if (before == SceneChanges{.playhead = scene_.playhead}) return;
    try {
        const StaleTrees stale = device_scene_.follow(compute_, scene_, before);
        bounds_ = bounds_after(scene_, bounds_, before.objects);
        const TreeSource source = source_of(scene_, device_scene_, bounds_);
        if (stale.all) {
            trees_.rebuild(source, builder_);
        } else if (stale.top_level) {
            trees_.follow(source, builder_, stale.deformed);
        }
    } catch (const Error&) {
        make_changes(before, scene_);
        replace_scene(scene_);
        throw;
    }
    ++version_;
    change_ms_ += watch.ms();
}

void RenderDevice::rebuild_tree() {
    trees_.rebuild(source_of(scene_, device_scene_, bounds_), builder_);
    ++trees_swapped_;
}

void RenderDevice::adopt_better_tree() {
    if (trees_.adopt_better(source_of(scene_, device_scene_, bounds_))) ++trees_swapped_;
}

void RenderDevice::reload_kernels(KernelSources sources) {
    compute_.kernels.reload(std::move(sources));
    ++version_;
}

void RenderDevice::set_tuning(Tuning tuning) {
    tuning_ = std::move(tuning);
    ++version_;
}

Traversal RenderDevice::traversal_for(const LaunchSettings& settings) const {
    const uint32_t primitives = device_scene_.counts().primitives;
    const bool is_faster = !settings.ignores_tuning && !device_scene_.levels().is_two_level() && primitives > 0 &&
                           primitives <= tuning_.exhaustive_up_to;
    return settings.traversal.value_or(is_faster ? Traversal::exhaustive : Traversal::bvh);
}

std::vector<Walk> RenderDevice::walks_for(const Pass& pass) const {
    if (pass.kind != PassKind::traverses) return {};
    std::vector<Walk> walks{Walk::plain};
    if (can_cull(pass)) walks.push_back(Walk::culling);
    if (can_refill(pass, compute_.context.device())) walks.push_back(Walk::refilling);
    return walks;
}

KernelChoice RenderDevice::default_for(const Pass& pass) const {
    if (pass.name() == pass::exhaustive.name()) return {Size{8, 4}};
    // Square tiles keep a group's rays together. The other passes stream through memory, and like rows.
    if (pass.kind != PassKind::traverses) return {pass.kind == PassKind::plain ? Size{64, 4} : Size{16, 8}};
    // Where rays meet this many nodes, some take many times as long as their neighbours.
    constexpr double tangled = 50;
    const Device& device = compute_.context.device();
    const bool is_tangled = device.kind != DeviceKind::cpu && tree().shape.cost > tangled;
    const Walk in_tangles = can_refill(pass, device) ? Walk::refilling : Walk::plain;
    // Among instances, refilling costs coherent rays more than it gives the others, and culling gains nothing.
    const bool has_instances = device.kind != DeviceKind::cpu && device_scene_.levels().is_two_level();
    const Walk walk = has_instances ? Walk::plain : is_tangled ? in_tangles : Walk::culling;
    return {pass.per_pixel ? Size{8, 8} : Size{128, 1}, Stack::private_memory, walk};
}

Step RenderDevice::step_for(const Pass& pass, const KernelChoice& choice, Size items, const Defines& defines) {
    // The list kernels share a file, which has to compile whichever of them is asked for.
    const bool needs_scene = pass.kind != PassKind::plain || pass.kernel.file == pass::shadow_list.kernel.file;
    Defines all = needs_scene ? defines.with(device_scene_.defines()) : defines;
    // How hits lie in their buffer depends on it.
    if (pass.kernel.file == pass::gather_light.kernel.file && device_scene_.levels().is_two_level())
        all = all.with("TWO_LEVEL", 1);
    Step step{&pass, nullptr, {items, choice.group.value()}, Stack::private_memory, Walk::plain};
    Work& work = step.work;
    if (!pass.per_pixel) work.group = {static_cast<uint32_t>(std::min<size_t>(work.group.area(), UINT32_MAX)), 1};
    if (pass.kind == PassKind::traverses) {
        step.stack = choice.stack.value();
        step.walk = choice.walk.value();
        // A walk that cannot help here, or cannot run, gives way to the plain one.
        const bool refills = can_refill(pass, compute_.context.device()) && work.group.width % 32 == 0;
        const bool culls = can_cull(pass) && defines.value_of("ANY_HIT") == 0;
        if ((step.walk == Walk::refilling && !refills) || (step.walk == Walk::culling && !culls))
            step.walk = Walk::plain;

        const uint32_t rays_per_item = step.walk == Walk::refilling ? 4 : 1;
        step.rays_per_item = rays_per_item;
        work.items.width = (items.width + rays_per_item - 1) / rays_per_item;
        work.weight = rays_per_item;
        const TreeShape& shape = tree().shape;
        work.local = {"the stack", step.stack == Stack::local_memory ? shape.stack_entries : 0,
                      step.walk == Walk::culling ? 8U : 4U};
        // Entries that are never reached cost nothing, and few sizes mean few compilations.
        const auto entries = static_cast<int>(std::max(std::bit_ceil(shape.stack_entries), 128U));
        all = all.with("STACK_ENTRIES", entries)
                  .with("PRIVATE_BYTES",
                        step.stack == Stack::local_memory ? 0 : entries * static_cast<int>(work.local.entry_bytes))
                  .with("LOCAL_STACK", step.stack == Stack::local_memory)
                  .with("NODE_WIDTH", static_cast<int>(shape.width))
                  .with("CULLS", step.walk == Walk::culling)
                  .with("RAYS_PER_ITEM", static_cast<int>(rays_per_item));
    }
    step.kernel = &compute_.kernels.get(pass.kernel, all);
    return step;
}

Step RenderDevice::prepare(const Pass& pass, const LaunchSettings& settings, Size items, const Defines& defines) {
    const KernelChoice wish = wish_for(pass, settings);
    // What was tuned on another scene, or for another wish, may not fit this one.
    if (const auto tuned = tuning_.kernels.find(pass.name());
        tuned != tuning_.kernels.end() && !settings.ignores_tuning) {
        const Step step = step_for(pass, over(over(wish, tuned->second), default_for(pass)), items, defines);
        if (!plan_launch(step.work, step.kernel->limits).refusal) return step;
    }
    KernelChoice usual = default_for(pass);
    // Local memory is scarce, and culling would take twice as much.
    if (wish.stack == Stack::local_memory && usual.walk == Walk::culling) usual.walk = Walk::plain;
    Step step = step_for(pass, over(wish, usual), items, defines);
    const std::optional<Refusal> refusal = plan_launch(step.work, step.kernel->limits).refusal;
    if (refusal && refusal->nearest && !wish.group) step.work.group = *refusal->nearest;
    return step;
}

Step RenderDevice::prepare_rays(Size rays, RayQuery query, Traversal traversal, const LaunchSettings& settings,
                                const RayKernel& kernel) {
    const Defines defines = Defines()
                                .with("ANY_HIT", query == RayQuery::any_blocker)
                                .with("STOPS", query == RayQuery::nearest ? PART_STOPS_VIEW : PART_STOPS_LIGHT)
                                .with("BLENDS", kernel.blends);
    if (traversal == Traversal::bvh) {
        return prepare(*kernel.pass, settings, {static_cast<uint32_t>(rays.area()), 1},
                       defines.with("COUNT_STEPS", kernel.counts_steps));
    }
    Step step = prepare(pass::exhaustive, settings, rays, defines);
    Work& work = step.work;
    work.local = exhaustive_hits.need();
    if (rays.height == 1 && !plan_launch(work, step.kernel->limits).refusal) {  // a plain list has no use for rows
        work.group = {static_cast<uint32_t>(std::min(work.group.area(), step.kernel->limits.group_sides[0])), 1};
    }
    constexpr uint32_t most_layers = 8;
    work.layers = std::clamp(device_scene_.counts().primitives, 1U, most_layers);
    while (work.layers > 1 && plan_launch(work, step.kernel->limits).refusal) --work.layers;
    return step;
}

void RenderDevice::launch_rays(const Step& step, const RayList& list) {
    if (step.pass != &pass::exhaustive) return launch<pass::rays.kind>(step, list.rays, list.hits, list.count());

    // One work-group is the least that can be launched, so the primitives come in batches that keep even that short.
    constexpr size_t tests_per_group = size_t{1} << 18;
    const auto batch =
        static_cast<uint32_t>(std::max<size_t>(tests_per_group / std::max<size_t>(step.work.group.area(), 1), 1));
    uint32_t adds_to_hits = 0;
    for_each_exhaustive_batch(scene_, device_scene_, list.known, batch, [&](const ExhaustiveBatch& some) {
        Step part = step;
        part.work.weight = 1 + (some.end - some.first) * some.instances / 32.0;
        launch<pass::exhaustive.kind>(part, list.rays, list.hits, std::exchange(adds_to_hits, 1U), some.first, some.end,
                                      some.first_instance, some.instances, exhaustive_hits);
    });
}

void RenderDevice::read_hits(const Buffer<shared::Hit>& buffer, std::span<shared::Hit> hits) const {
    if (device_scene_.levels().is_two_level()) return buffer.read(hits);
    std::vector<vec4> words(hits.size());
    buffer.read_as(std::span(words));
    for (size_t i = 0; i < hits.size(); ++i)
        hits[i] = {words[i].x, words[i].y, words[i].z, std::bit_cast<int>(words[i].w), NO_INSTANCE};
}

std::vector<shared::Hit> RenderDevice::read_hits(const Buffer<shared::Hit>& buffer, size_t count) const {
    std::vector<shared::Hit> hits(count);
    read_hits(buffer, hits);
    return hits;
}

std::vector<shared::Hit> RenderDevice::trace(std::span<const shared::RayRecord> rays, RayQuery query,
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
        const RescaledRays batch(rays.subspan(first, count));
        rays_.write(batch.rays());
        const auto all = [&] {
            const Size size{static_cast<uint32_t>(count), 1};
            constexpr size_t few = 16;
            launch_rays(prepare_rays(size, query, traversal_for(settings), settings),
                        {rays_, hits_, size, batch.rays().first(count <= few ? count : 0)});
        };
        launcher().run(all);
        for (uint32_t repeat = 0; times != nullptr && repeat < repeats; ++repeat) {
            launcher().clear_times();
            launcher().run(all);
            (*times)[repeat] += launcher().total_ms();
        }
        read_hits(hits_, std::span(hits).subspan(first, count));
        batch.restore(std::span(hits).subspan(first, count));
    }
    return hits;
}

}  // namespace gnomon
