#include "engine/compute/worker/watchdog.h"

#include "engine/compute/local_backend.h"

namespace gnomon::worker {

Watchdog::Watchdog(const Device& device, double time_limit_s, Incident& incident, AccessRecorder record_access)
    : runs_on_host_(device.kind == DeviceKind::cpu || device.is_simulator()),
      // These drivers compile a kernel at its first launch. Others need never say that a launch is running.
      reports_start_(!device.is_simulator() && (device.kind == DeviceKind::cpu || device.is_pocl())),
      time_limit_s_(time_limit_s),
      incident_(incident),
      record_access_(std::move(record_access)) {}

Watchdog::Build::Build(Watchdog& watchdog, std::string_view name) : watchdog_(watchdog) {
    const std::lock_guard lock(watchdog_.mutex_);
    entry_ = watchdog_.builds_.insert(watchdog_.builds_.end(), name);
    watchdog_.incident_.compiling.set(watchdog_.builds_.front());
    watchdog_.build_stall_ = {};
}

Watchdog::Build::~Build() {
    const std::lock_guard lock(watchdog_.mutex_);
    watchdog_.builds_.erase(entry_);
    watchdog_.incident_.compiling.set(watchdog_.builds_.empty() ? "" : watchdog_.builds_.front());
    watchdog_.build_stall_ = {};
}

Watchdog::Launch::Launch(Watchdog& watchdog, const KernelRef& kernel, const volatile uint32_t* progress)
    : watchdog_(watchdog) {
    const std::lock_guard lock(watchdog_.mutex_);
    watchdog_.launch_ = RunningLaunch{kernel.is_edited, progress, progress != nullptr ? *progress : 0};
    watchdog_.incident_.running.set(kernel.name);
    if (kernel.is_edited) watchdog_.incident_.edited.set(kernel.name);
}

Watchdog::Launch::~Launch() {
    const std::lock_guard lock(watchdog_.mutex_);
    watchdog_.launch_.reset();
    watchdog_.incident_.running.set("");
}

void Watchdog::Launch::was_queued(cl_event event) const {
    const std::lock_guard lock(watchdog_.mutex_);
    if (watchdog_.launch_) watchdog_.launch_->event = event;
}

void Watchdog::look() {
    const std::lock_guard lock(mutex_);
    // Wall time is counted in looks, so it stands still while the process is suspended or starved.
    const double processor_s = platform::processor_seconds();
    const auto lengthen = [&](Stall& stall) {
        stall.wall_s += std::chrono::duration<double>(interval).count();
        stall.processor_s += processor_s - seen_processor_s_;
    };
    lengthen(call_stall_);
    if (!builds_.empty()) lengthen(build_stall_);
    if (launch_) {
        lengthen(launch_->stall);
        follow(*launch_);
    }
    seen_processor_s_ = processor_s;
    const uint64_t edges = call_edges_;
    const bool has_progress = launch_ && launch_->stall.wall_s == 0;
    if (std::exchange(seen_call_edges_, edges) != edges || edges % 2 == 0 || has_progress) call_stall_ = {};

    if (const std::optional<platform::Crash> crash = platform::first_crash()) return look_at_crash(*crash);
    if (const FaultCause cause = overdue(); cause != FaultCause::unknown) {
        incident_.cause = cause;
        platform::end_process();
    }
    // A deadlock takes no processor time.
    constexpr double deadlock_factor = 5;
    if (call_stall_.wall_s > deadlock_factor * generous_limit_s(time_limit_s_)) platform::end_process();
}

void Watchdog::follow(RunningLaunch& launch) const {
    const uint32_t progress = launch.progress != nullptr ? *launch.progress : 0;
    const bool has_advanced = std::exchange(launch.last_progress, progress) != progress;
    const bool starts =
        !launch.has_started && launch.event != nullptr && (!reports_start_ || status_of(launch.event) <= CL_RUNNING);
    if (!has_advanced && !starts) return;
    launch.has_started = true;
    launch.stall = {};
}

FaultCause Watchdog::overdue() const {
    const double generous_s = generous_limit_s(time_limit_s_);
    if (!builds_.empty() && build_stall_.exceeds(generous_s, true)) return FaultCause::compiler_time_limit;
    if (!launch_ || incident_.edited.view().empty()) return FaultCause::unknown;
    if (!launch_->has_started) {
        const bool is_overdue = launch_->is_edited && launch_->stall.exceeds(generous_s, true);
        return is_overdue ? FaultCause::compiler_time_limit : FaultCause::unknown;
    }
    const bool is_overdue = launch_->stall.exceeds(launch_->is_edited ? time_limit_s_ : generous_s, runs_on_host_);
    return is_overdue ? FaultCause::time_limit : FaultCause::unknown;
}

void Watchdog::look_at_crash(const platform::Crash& crash) {
    // A kernel can crash before the thread that queued it has its event, which tells it from its compiler.
    constexpr int max_looks = 40;
    if (launch_ && !launch_->has_started && launch_->event == nullptr && ++looks_since_crash_ < max_looks) return;

    using platform::CrashKind;
    if (crash.is_write) incident_.access = *crash.is_write ? AccessKind::write : AccessKind::read;
    if (crash.kind == CrashKind::bad_access) record_access_(crash.address, incident_.access);
    if (incident_.cause != FaultCause::unknown) platform::end_process();

    const bool is_in_kernel = launch_ && launch_->has_started && (runs_on_host_ || reports_start_);
    if (!is_in_kernel) {
        const bool is_compiling = !builds_.empty() || (launch_ && launch_->is_edited && !launch_->has_started);
        incident_.cause = is_compiling ? FaultCause::compiler_crash : FaultCause::damaged_memory;
    } else if (crash.kind == CrashKind::bad_access) {
        incident_.cause = crash.is_near_stack ? FaultCause::stack_overflow : FaultCause::stray_access;
    } else {
        incident_.cause = crash.kind == CrashKind::division ? FaultCause::division_by_zero
                          : crash.kind == CrashKind::trap   ? FaultCause::trap
                                                            : FaultCause::damaged_memory;
    }
    platform::end_process();
}

}  // namespace gnomon::worker
