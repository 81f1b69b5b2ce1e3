#include "engine/render/device/render_device.h"

#include <bit>

#include "engine/render/device/exhaustive_batches.h"
#include "engine/render/device/rescaled_rays.h"
#include "engine/scene/measures.h"
#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

constexpr LocalPerItem<shared::Hit> exhaustive_hits{1, "the reduction"};

/// A tuned choice is valid only while the user still offers the macro values that it was measured with.
bool are_among(const Macros& macros, const MacroChoices& choices) {
    return std::all_of(macros.begin(), macros.end(), [&](const auto& macro) {
        const auto given = choices.find(macro.first);
        return given != choices.end() && std::count(given->second.begin(), given->second.end(), macro.second) > 0;
    });
}

KernelChoice requested_choice(const Pass& pass, const LaunchSettings& settings) {
    KernelChoice general = settings.every_kernel;
    if (pass.domain == Domain::list) general.group.reset();
    const auto own = settings.kernels.find(pass.name());
    return own == settings.kernels.end() ? general : with_fallback(own->second, general);
}

KernelChoice with_defaults(const KernelChoice& choice, const TraversalPlanner& planner, TraversalMethod best) {
    const Pass& pass = *planner.workload.pass;
    if (pass.kind != PassKind::traverses) return with_fallback(choice, {pass.default_group});
    // Local memory is scarce, and culling would take twice as much.
    const TraversalMethod method =
        choice.walk.value_or(choice.stack == Stack::local_memory ? TraversalMethod::plain : best);
    return with_fallback(choice, {planner.group_for(method), Stack::private_memory, method});
}

TreeSource source_of(const Scene& scene, const DeviceScene& uploaded, const Bounds& bounds) {
    const dvec3& origin = scene.geometry->origin;
    return {scene, uploaded.levels(), uploaded.primitives(),
            bounds.empty() ? Box{vec3(0), vec3(0)} : Box{bounds.min - origin, bounds.max - origin}};
}

}  // namespace

KernelChoice with_fallback(const KernelChoice& first, const KernelChoice& second) {
    return {first.group ? first.group : second.group, first.stack ? first.stack : second.stack,
            first.walk ? first.walk : second.walk, first.macros.empty() ? second.macros : first.macros};
}

RenderDevice::RenderDevice(const Context& context, KernelSources sources)
    : compute_(context, std::move(sources)), device_scene_(compute_, scene_), trees_(compute_) {}

void RenderDevice::set_scene(const Scene& scene) {
    if (scene.geometry != scene_.geometry || scene.spheres != scene_.spheres ||
        scene.objects.size() != scene_.objects.size() || scene.materials.size() != scene_.materials.size())
        return replace_scene(scene);
    change_scene({changed_among(scene_.objects, scene.objects), changed_among(scene_.materials, scene.materials),
                  scene.playhead});
}

void RenderDevice::set_first_scene(const Scene& scene, const std::function<void()>& before_tree) {
    device_scene_ = DeviceScene(compute_, scene, &device_scene_);
    scene_ = scene;
    bounds_ = bounds_of(scene);
    ++version_;
    before_tree();
    trees_.rebuild(source_of(scene_, device_scene_, bounds_), builder_);
}

void RenderDevice::replace_scene(const Scene& scene) {
    DeviceScene uploaded(compute_, scene, &device_scene_);
    if (scene.geometry != scene_.geometry) {
        compute_.kernels.forget_speeds();
        chooser_.restart();
    }
    const Bounds bounds = bounds_of(scene);
    trees_.rebuild(source_of(scene, uploaded, bounds), builder_);
    device_scene_ = std::move(uploaded);
    if (&scene != &scene_) scene_ = scene;
    bounds_ = bounds;
    ++version_;
}

void RenderDevice::change_scene(const SceneChanges& changes) {
    const Stopwatch watch;
    const SceneChanges before = apply_changes(changes, scene_);
    if (before == SceneChanges{.playhead = scene_.playhead}) return;
    try {
        const StaleTrees stale = device_scene_.update(compute_, scene_, before);
        bounds_ = bounds_after(scene_, bounds_, before.objects);
        const TreeSource source = source_of(scene_, device_scene_, bounds_);
        if (stale.all) {
            trees_.rebuild(source, builder_);
        } else if (stale.tlas) {
            trees_.follow(source, builder_, stale.deformed);
        }
    } catch (const Error&) {
        apply_changes(before, scene_);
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

bool RenderDevice::adopt_better_tree() {
    if (!trees_.adopt_better(source_of(scene_, device_scene_, bounds_))) return false;
    ++trees_swapped_;
    return true;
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

Step RenderDevice::step_for(const TraversalPlanner& planner, const KernelChoice& wish) {
    const Pass& pass = *planner.workload.pass;
    const std::vector<TraversalMethod> candidates = planner.candidates();
    // An edited kernel runs only as its author expects, and step counts are no ray's usual work.
    const bool is_open = candidates.size() > 1 && wish == KernelChoice() && !compute_.kernels.are_edited() &&
                         planner.workload.defines.value_of("COUNT_STEPS") == 0;
    TraversalContest* contest = is_open ? &chooser_.contest_for(planner.workload, candidates) : nullptr;
    const TraversalMethod best = contest != nullptr ? contest->best : candidates.front();
    const KernelChoice choice = with_defaults(wish, planner, best);
    Defines all = planner.workload.defines;
    if (pass.scene_macros == SceneMacros::all) all = all.with(device_scene_.defines());
    if (pass.scene_macros == SceneMacros::hit_layout && planner.workload.has_instances) all = all.with("TWO_LEVEL", 1);
    Step step{&pass, nullptr, {planner.items, choice.group.value()}, Stack::private_memory, TraversalMethod::plain};
    step.extent = planner.items;
    step.contest = contest;
    Size& group = step.work.group;
    if (!pass.per_pixel()) group = {static_cast<uint32_t>(std::min<size_t>(group.area(), UINT32_MAX)), 1};
    if (pass.kind == PassKind::traverses) {
        all = all.with(planner.apply(choice, step));
        step.wanted_method = wish.walk.value_or(best);
        for (size_t index = 0; index < walk_names.size(); ++index) {
            const auto method = static_cast<TraversalMethod>(index);
            if (planner.allows(method)) step.traversals.push_back(method);
        }
    }
    if (pass.takes_packets) {
        step.set_rays_per_item(planner.takes_batches() ? PACKET_RAYS : 1);
        all = all.with("RAYS_PER_ITEM", static_cast<int>(step.rays_per_item))
                  .with("PRIVATE_BYTES", static_cast<int>(640 * step.rays_per_item));
    }
    step.kernel = &compute_.kernels.get(pass.kernel, all, choice.macros);
    step.macros = choice.macros;
    step.defines = all;
    step.work.local_arrays = pass.local_arrays;
    step.writes = pass.writes;
    return step;
}

Step RenderDevice::prepare(const Pass& pass, const LaunchSettings& settings, Size items, const Defines& defines,
                           Coherence coherence) {
    const TraversalPlanner planner{{&pass, defines, coherence, device_scene_.levels().is_two_level()},
                                   compute_.context.device(),
                                   tree().shape,
                                   items};
    KernelChoice requested = requested_choice(pass, settings);
    // A scene file may pick values of macros that this run does not offer.
    if (!are_among(requested.macros, compute_.kernels.macros())) requested.macros.clear();
    // A choice that was tuned on another scene, or with other settings from the user, may not fit this launch.
    if (const auto tuned = tuning_.kernels.find(pass.key_in_store());
        tuned != tuning_.kernels.end() && !settings.ignores_tuning &&
        are_among(tuned->second.macros, compute_.kernels.macros())) {
        Step step = step_for(planner, with_fallback(requested, tuned->second));
        step.uses_stored = true;
        if (!plan_launch(step.work, step.kernel->limits).refusal) return step;
    }
    Step step = step_for(planner, requested);
    const std::optional<Refusal> refusal = plan_launch(step.work, step.kernel->limits).refusal;
    // Beam traversal needs more memory for each work-item. If that alone refuses the user's work-group, trace single
    // rays instead.
    if (refusal && requested.group && !requested.walk && step.method == TraversalMethod::beam) {
        step = prepare(pass, settings, items, defines, Coherence::none);
        step.wanted_method = TraversalMethod::beam;
        return step;
    }
    if (!refusal || !refusal->nearest || requested.group) return step;
    return step_for(planner, with_fallback({refusal->nearest}, requested));
}

void RenderDevice::choose_traversals(const std::function<void()>& work) {
    chooser_.set_hurry(true);
    try {
        for (uint64_t before = ~uint64_t{0}; std::exchange(before, chooser_.duels()) != chooser_.duels();) work();
    } catch (...) {
        chooser_.set_hurry(false);
        throw;
    }
    chooser_.set_hurry(false);
}

void RenderDevice::launch_in_contest(const Step& step, const Step::Launch& launch_step) {
    TraversalContest& contest = *step.contest;
    // A step that was prepared before a rival won is not the one to beat.
    const bool may_duel = step.method == contest.best && only_pass_.empty() && !launcher().is_observed();
    const std::optional<TraversalMethod> method =
        may_duel ? chooser_.next_rival(contest, step.extent.area(), launcher().lifetime_ms()) : std::nullopt;
    if (!method) return launch_step(step);
    const auto prepare_rival = [&](TraversalMethod each) {
        return step_for({contest.workload, compute_.context.device(), tree().shape, step.extent}, {.walk = each});
    };
    const bool are_ready = compute_.kernels.are_compiled([&] {
        for (const TraversalMethod each : contest.waiting) prepare_rival(each);
    });
    if (!are_ready && !chooser_.is_in_hurry()) return launch_step(step);

    // The rival goes first, so that the results are those of the step itself.
    double rival_ms = HUGE_VAL;
    try {
        Step rival = prepare_rival(*method);
        rival.work.weight *= step.work.weight / step.rays_per_item;
        rival.kernel->pace = step.kernel->pace;
        rival_ms = launcher().time_of([&] { launch_step(rival); }, false);
    } catch (const BuildError&) {     // NOLINT(bugprone-empty-catch): a traversal that the device cannot run loses
    } catch (const RefusedLaunch&) {  // NOLINT(bugprone-empty-catch)
    }
    chooser_.record(contest, rival_ms, launcher().time_of([&] { launch_step(step); }, true));
}

Step RenderDevice::prepare_rays(Size rays, RayQuery query, Traversal traversal, const LaunchSettings& settings,
                                const RayKernel& kernel) {
    const Defines defines = Defines()
                                .with("ANY_HIT", query == RayQuery::any_blocker)
                                .with("STOPS", query == RayQuery::nearest ? PART_STOPS_VIEW : PART_STOPS_LIGHT)
                                .with("STOCHASTIC_ALPHA", kernel.blends);
    if (traversal == Traversal::bvh) {
        return prepare(*kernel.pass, settings, {static_cast<uint32_t>(rays.area()), 1},
                       defines.with("COUNT_STEPS", kernel.counts_steps), kernel.coherence);
    }
    Step step = prepare(pass::exhaustive, settings, rays, defines);
    step.writes = kernel.pass->writes;
    Work& work = step.work;
    work.local = exhaustive_hits.need();
    if (rays.height == 1 && !plan_launch(work, step.kernel->limits).refusal) {  // a 1D list needs no 2D groups
        work.group = {static_cast<uint32_t>(std::min(work.group.area(), step.kernel->limits.group_sides[0])), 1};
    }
    constexpr uint32_t max_layers = 8;
    work.layers = std::clamp(device_scene_.counts().primitives, 1U, max_layers);
    while (work.layers > 1 && plan_launch(work, step.kernel->limits).refusal) --work.layers;
    return step;
}

void RenderDevice::launch_rays(const Step& step, const RayList& list) {
    if (step.pass->kind == PassKind::traverses) return launch(step, list.rays, list.results.handle(), list.count());

    // A launch cannot be smaller than one work-group, so the primitives come in batches that keep even a single
    // work-group within a watchdog's time.
    constexpr size_t tests_per_group = size_t{1} << 18;
    const auto batch =
        static_cast<uint32_t>(std::max<size_t>(tests_per_group / std::max<size_t>(step.work.group.area(), 1), 1));
    uint32_t adds_to_hits = 0;
    for_each_exhaustive_batch(scene_, device_scene_, list.known, batch, [&](const ExhaustiveBatch& some) {
        Step part = step;
        part.work.weight = 1 + (some.end - some.first) * some.instances / 32.0;
        launch(part, list.rays, list.results.handle(), std::exchange(adds_to_hits, 1U), some.first, some.end,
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
    const size_t max_rays =
        std::min({device.max_allocation, device.global_memory / 4, uint64_t{1} << 30}) / sizeof(rays[0]);
    std::vector<shared::Hit> hits(rays.size());
    for (size_t first = 0; first < rays.size(); first += max_rays) {
        const size_t count = std::min(max_rays, rays.size() - first);
        rays_.reserve(compute_.context, count, "the rays");
        hits_.reserve(compute_.context, count, "the hits");
        const RescaledRays batch(rays.subspan(first, count));
        rays_.write(batch.rays());
        const RayKernel kernel{.coherence = coherence_of(batch.rays(), bounds_.diagonal())};
        const auto all = [&] {
            const Size size{static_cast<uint32_t>(count), 1};
            constexpr size_t max_host_rays = 16;
            launch_rays(prepare_rays(size, query, traversal_for(settings), settings, kernel),
                        {rays_, hits_, size, batch.rays().first(count <= max_host_rays ? count : 0)});
        };
        launcher().run(all);
        if (times != nullptr && repeats > 1) choose_traversals([&] { launcher().run(all); });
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
