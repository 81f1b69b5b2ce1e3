#include "engine/compute/launcher.h"

#include <algorithm>

namespace gnomon {
namespace {

/// Counter 0 is never incremented: the first launch after a wait checks it in place of a previous launch's counter.
constexpr size_t counter_count = 512;

cl_int status_of(cl_event event) {
    cl_int status = CL_COMPLETE;
    if (event != nullptr) clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    return status;
}

double duration_ms(cl_event event) {
    cl_ulong start = 0;
    cl_ulong end = 0;
    check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, nullptr), "time a launch");
    check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr), "time a launch");
    return end > start ? static_cast<double>(end - start) / 1e6 : 0;
}

}  // namespace

Launcher::Launcher(const Context& context)
    : context_(context),
      counters_(context, counter_count, "the completion counters"),
      known_(counter_count),
      read_back_(counter_count) {}

void Launcher::Binding::set_bytes(size_t size, const void* value) {
    const cl_int code = clSetKernelArg(kernel.handle.get(), next, size, value);
    if (code != CL_SUCCESS) check(code, fmt::format("set argument {} of {}", next, kernel.name));
    ++next;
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

void Launcher::enqueue(Kernel& kernel, const Work& work) {
    const Plan plan = plan_launch(work, kernel.limits);
    if (plan.refusal) throw RefusedLaunch(plan.refusal->reason);
    if (!counters_known_) {
        counters_.write(known_);
        counters_known_ = true;
    }
    const auto max_items = [&] {
        return static_cast<size_t>(std::min(kernel.pace.max_work() / work.weight, double{1U << 31}));
    };
    Tile tile;
    while (const std::optional<Tile> next = next_tile(plan.padded, work.group, tile, max_items())) {
        tile = *next;
        enqueue_tile(kernel, work, tile);
        // Each tile's time sizes the next. Work that fits one launch is not waited for.
        if (tile.size != plan.padded || pending_.size() + 1 == counter_count) settle();
    }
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
    Binding binding{kernel, unused, 0};
    binding.set(counters_);
    binding.set(launch);

    const std::array<size_t, 3> global{tile.size.width, tile.size.height, work.layers};
    const std::array<size_t, 3> local{work.group.width, work.group.height, work.layers};
    const glm::uvec3 start = work.global_offset.value_or(glm::uvec3(0));
    const std::array<size_t, 3> offset{start.x + tile.x, start.y + tile.y, start.z};
    const double work_amount = static_cast<double>(tile.size.area()) * work.weight;
    const bool is_timed = work.is_timed || !kernel.pace.is_brief(work_amount);
    cl_event event = nullptr;
    const cl_int code =
        clEnqueueNDRangeKernel(context_.queue(), kernel.handle.get(), 3, work.global_offset ? offset.data() : nullptr,
                               global.data(), local.data(), 0, nullptr, is_timed ? &event : nullptr);
    if (code != CL_SUCCESS) {
        throw_if_failed(
            code, fmt::format("launch {} in {}x{} work-groups", kernel.name, work.group.width, work.group.height));
    }
    const Size inside{std::min(tile.size.width, work.items.width - tile.x),
                      std::min(tile.size.height, work.items.height - tile.y)};
    pending_.push_back({&kernel, Owned<cl_event>(event), static_cast<uint32_t>(tile.size.area() / work.group.area()),
                        inside.area(), work_amount});
}

void Launcher::settle() {
    if (pending_.empty()) return;
    const size_t used = pending_.size() + 1;
    const cl_int code =
        clEnqueueReadBuffer(context_.queue(), counters_.handle(), CL_TRUE, 0, used * sizeof(shared::CompletionCounter),
                            read_back_.data(), 0, nullptr, nullptr);
    if (code != CL_SUCCESS) throw_if_failed(code, fmt::format("wait for {}", pending_.back().kernel->name));

    for (size_t slot = 1; slot < used; ++slot) {
        const Pending& launch = pending_[slot - 1];
        if (read_back_[slot].groups - known_[slot].groups == launch.groups) {
            record(launch, read_back_[slot].tally - known_[slot].tally);
            known_[slot] = read_back_[slot];
            continue;
        }
        throw_if_failed(CL_SUCCESS, "");
        constexpr int max_tries = 3;
        if (launch.groups == 1 && ++single_group_cuts_ % max_tries == 0) {
            fail(
                "the driver of {} keeps stopping {} early, even with one work-group a launch. Try a smaller "
                "--work-group, or another --device.",
                context_.device().name, launch.kernel->name);
        }
        launch.kernel->pace.was_cut(launch.work);
        abandon();
        throw CutShort();
    }
    pending_.clear();
}

void Launcher::record(const Pending& launch, uint32_t tally) {
    if (const cl_int status = status_of(launch.event.get()); status < 0) throw_if_failed(status, "finish a launch");
    const double ms = launch.event ? duration_ms(launch.event.get()) : 0;
    if (launch.event) launch.kernel->pace.finished(launch.work, ms);

    const std::string_view name = launch.kernel->name;
    auto time = std::find_if(times_.begin(), times_.end(), [&](const KernelTime& each) { return each.name == name; });
    if (time == times_.end()) time = times_.insert(time, {name});
    time->ms += ms;
    time->longest_ms = std::max(time->longest_ms, ms);
    time->items += launch.items;
    time->tally += tally;
    ++time->launches;
}

void Launcher::throw_if_failed(cl_int code, std::string_view action) {
    for (const Pending& launch : pending_) {
        const cl_int status = status_of(launch.event.get());
        if (status < 0) check(status, fmt::format("finish {} on {}", launch.kernel->name, context_.device().name));
    }
    check(code, action);
}

void Launcher::abandon() {
    if (pending_.empty()) return;
    clFinish(context_.queue());
    pending_.clear();
    counters_known_ = false;
}

double Launcher::total_ms() const {
    double ms = 0;
    for (const KernelTime& time : times_) ms += time.ms;
    return ms;
}

}  // namespace gnomon
