#include "engine/compute/launcher.h"

#include <algorithm>

#include "engine/compute/finding.h"

namespace gnomon {
namespace {

/// Counter 0 is never incremented: the first launch after a wait checks it in place of a previous launch's counter.
constexpr size_t counter_count = 512;

Finding uncounted_groups(std::string_view kernel, uint32_t counted, uint32_t launched) {
    return {.kind = FaultKind::barrier,
            .kernel = std::string(kernel),
            .explanation = fmt::format("{} did not run to its end properly: its launch had {} work-group{}, and the "
                                       "count came to {}. Every work-item must "
                                       "reach every barrier, also that of COUNT_COMPLETION in a built-in kernel, so "
                                       "replace an early return with an if. A null pointer, "
                                       "or an index outside a private array such as a stack, can have the same effect.",
                                       kernel, launched, launched == 1 ? "" : "s", counted),
            .cause = FaultCause::uncounted_groups};
}

Finding outside_image(std::string_view kernel, uint32_t length) {
    return {.kind = FaultKind::out_of_bounds,
            .kernel = std::string(kernel),
            .explanation = fmt::format(
                "{} used an index outside the buffer \"image\", which has {} elements. Test the index against the "
                "size: a launch is padded to whole work-groups, so some work-items lie outside the picture.",
                kernel, length),
            .cause = FaultCause::stray_access};
}

Finding stopped_by_watchdog(std::string_view kernel) {
    return {
        .kind = FaultKind::endless,
        .kernel = std::string(kernel),
        .explanation = fmt::format("{} runs until the driver's watchdog stops it, even with one work-group a launch. "
                                   "Look for a loop whose condition never turns false.",
                                   kernel),
        .cause = FaultCause::driver_watchdog};
}

}  // namespace

Launcher::Launcher(const Context& context)
    : context_(context),
      backend_(*context.backend()),
      counters_(context, counter_count, "the completion counters"),
      known_(counter_count),
      read_back_(counter_count) {}

void Launcher::Binding::set_bytes(size_t size, const void* value) {
    backend.set_argument(kernel.ref(), next++, size, value);
}

void Launcher::Binding::set(const LocalNeed& need) {
    work.local = need;
    if (const Plan plan = plan_launch(work, kernel.limits); plan.refusal) throw RefusedLaunch(plan.refusal->reason);
    const size_t bytes = work.group.area() * work.layers * need.entries * need.entry_bytes;
    set_bytes(std::max<size_t>(bytes, need.entry_bytes), nullptr);  // OpenCL has no empty local arguments
}

void Launcher::Binding::set(const LocalArray& array) {
    set_bytes(std::max<size_t>(work.group.area() * array.element_bytes, 1), nullptr);
}

void Launcher::Binding::set(const std::vector<AnyArgument>& arguments) {
    if (const Plan plan = plan_launch(work, kernel.limits); plan.refusal) throw RefusedLaunch(plan.refusal->reason);
    for (const AnyArgument& argument : arguments) std::visit([this](const auto& value) { set(value); }, argument);
}

void Launcher::enqueue(Kernel& kernel, const Work& work, bool is_observed) {
    const Plan plan = plan_launch(work, kernel.limits);
    if (plan.refusal) throw RefusedLaunch(plan.refusal->reason);
    if (!counters_known_) {
        counters_.write(known_);
        counters_known_ = true;
    }
    // A simulator sees races only between the work-groups of one launch.
    const bool starts_small = work.global_offset && !context_.device().is_simulator();
    const auto max_items = [&] {
        return static_cast<size_t>(std::min(kernel.pace.max_work(starts_small) / work.weight, double{1U << 31}));
    };
    Tile tile;
    while (const std::optional<Tile> next = next_tile(plan.padded, work.group, tile, max_items())) {
        tile = *next;
        is_observed ? observe_tile(kernel, work, tile) : enqueue_tile(kernel, work, tile);
        // Each tile's time sizes the next. Work that fits one launch is not waited for.
        if (tile.size != plan.padded || pending_.size() + 1 == counter_count) settle();
        if (kernel.is_edited && pending_.empty() && between_launches_) between_launches_();
    }
}

void Launcher::observe_tile(Kernel& variant, Work work, const Tile& tile) {
    work.is_timed = true;
    const auto launch_tile = [&] {
        Binding{backend_, variant, work, variant.parameter_count - 1}.set(observer_->records_for(work, tile).handle());
        enqueue_tile(variant, work, tile);
    };
    observer_->finished(time_of(launch_tile, true));
}

void Launcher::enqueue_tile(Kernel& kernel, const Work& work, const Tile& tile) {
    const auto slot = static_cast<uint32_t>(pending_.size() + 1);
    const shared::Launch launch{
        .origin = {tile.x, tile.y},
        .extent = {work.items.width, work.items.height},
        .counter = slot,
        .awaited = known_[slot - 1].groups + (pending_.empty() ? 0 : pending_.back().groups),
    };
    Work unused;
    Binding binding{backend_, kernel, unused, 0};
    binding.set(counters_);
    binding.set(launch);

    const double work_amount = static_cast<double>(tile.size.area()) * work.weight;
    NdRange range{.global = {tile.size.width, tile.size.height, work.layers},
                  .local = {work.group.width, work.group.height, work.layers},
                  .counters = counters_.handle(),
                  .counter = slot,
                  .is_timed = work.is_timed || !kernel.pace.is_brief(work_amount)};
    if (const auto& start = work.global_offset) range.offset = {start->x + tile.x, start->y + tile.y, start->z};
    backend_.launch(kernel.ref(), range);
    const Size inside{std::min(tile.size.width, work.items.width - tile.x),
                      std::min(tile.size.height, work.items.height - tile.y)};
    pending_.push_back({&kernel, range.is_timed, static_cast<uint32_t>(tile.size.area() / work.group.area()),
                        inside.area(), work_amount, lap_, work.image_length});
}

void Launcher::settle() {
    if (pending_.empty()) return;
    const size_t used = pending_.size() + 1;
    const std::vector<double> times =
        backend_.wait(counters_.handle(), std::as_writable_bytes(std::span(read_back_).first(used)));

    for (size_t slot = 1; slot < used; ++slot) {
        const Pending& launch = pending_[slot - 1];
        const uint32_t counted = read_back_[slot].groups - known_[slot].groups;
        if (counted == launch.groups) {
            record(launch, times.at(slot - 1), read_back_[slot].tally - known_[slot].tally);
            known_[slot] = read_back_[slot];
            continue;
        }
        judge_cut(launch, times.at(slot - 1), counted);
        launch.kernel->pace.was_cut(launch.work);
        abandon();
        if (observer_ != nullptr) observer_->restart();
        throw CutShort();
    }
    pending_.clear();
}

double Launcher::time_of(const std::function<void()>& work, bool is_counted) {
    settle();
    const std::vector<KernelTime> times_before = times_;
    const double before_ms = lifetime_ms_;
    work();
    settle();
    if (!is_counted) times_ = times_before;
    return lifetime_ms_ - before_ms;
}

void Launcher::judge_cut(const Pending& launch, double ms, uint32_t counted) {
    Kernel& kernel = *launch.kernel;
    if (suspect_.kernel != &kernel) suspect_ = {&kernel};
    constexpr int max_tries = 3;
    const bool is_hopeless = launch.groups == 1 && ++suspect_.single_group_cuts == max_tries;
    // A watchdog cuts launches for their length. It has no cause to cut a short one, when one as large has finished.
    constexpr double shortest_watchdog_ms = 500;
    const bool is_short = ms < shortest_watchdog_ms;
    const bool is_own_doing = counted > launch.groups || (is_short && suspect_.max_finished_groups >= launch.groups);
    suspect_.max_finished_groups = 0;
    if (kernel.is_edited && (is_hopeless || is_own_doing)) {
        kernel.pace = {};
        throw KernelFault(is_short || is_own_doing ? uncounted_groups(kernel.name, counted, launch.groups)
                                                   : stopped_by_watchdog(kernel.name));
    }
    if (is_hopeless) {
        fail(
            "the driver of {} keeps stopping {} early, even with one work-group a launch. Try a smaller --work-group, "
            "or another --device.",
            context_.device().name, kernel.name);
    }
}

void Launcher::record(const Pending& launch, double ms, uint32_t tally) {
    if (launch.image_length > 0 && tally > 0)
        throw KernelFault(outside_image(launch.kernel->name, launch.image_length));
    if (launch.is_timed) launch.kernel->pace.finished(launch.work, ms);
    if (launch.kernel == suspect_.kernel)
        suspect_.max_finished_groups = std::max(suspect_.max_finished_groups, launch.groups);

    const std::string_view name = launch.kernel->name;
    auto time = std::find_if(times_.begin(), times_.end(),
                             [&](const KernelTime& each) { return each.name == name && each.lap == launch.lap; });
    if (time == times_.end()) time = times_.insert(time, {.name = name, .lap = launch.lap});
    lifetime_ms_ += ms;
    time->ms += ms;
    time->longest_ms = std::max(time->longest_ms, ms);
    time->items += launch.items;
    time->tally += tally;
    ++time->launches;
}

void Launcher::abandon() {
    if (pending_.empty()) return;
    backend_.abandon(counters_.handle());
    pending_.clear();
    counters_known_ = false;
}

double Launcher::total_ms() const {
    double ms = 0;
    for (const KernelTime& time : times_) ms += time.ms;
    return ms;
}

}  // namespace gnomon
