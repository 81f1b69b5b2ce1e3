#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <mutex>

#include "engine/compute/backend.h"
#include "engine/compute/device.h"
#include "engine/compute/worker/incident.h"

namespace gnomon::worker {

/// Notices a crash of the worker, or work that makes no progress. It then records the incident and ends the process.
class Watchdog {
public:
    static constexpr std::chrono::milliseconds interval{25};

    /// Records the incident's buffer, if the address lies in the guard of one.
    using AccessRecorder = std::function<void(uintptr_t address, AccessKind kind)>;

    Watchdog(const Device& device, double time_limit_s, Incident& incident, AccessRecorder record_access);

    /// Looks once. A thread of its own calls this at each `interval`.
    void look();

    /// Lives while the worker answers a call, which then must end at some time.
    class Call {
    public:
        explicit Call(Watchdog& watchdog) : watchdog_(watchdog) { ++watchdog_.call_edges_; }
        ~Call() { ++watchdog_.call_edges_; }

    private:
        Watchdog& watchdog_;
    };

    /// Lives while an edited program is built.
    class Build {
    public:
        Build(Watchdog& watchdog, std::string_view name);
        ~Build();

    private:
        Watchdog& watchdog_;
        std::list<std::string_view>::iterator entry_;
    };

    /// Lives from before a launch is queued until it has ended.
    class Launch {
    public:
        /// `progress` is its completion counter, if the host can see that while it runs.
        Launch(Watchdog& watchdog, const KernelRef& kernel, const volatile uint32_t* progress);
        ~Launch();
        void was_queued(cl_event event) const;

    private:
        Watchdog& watchdog_;
    };

private:
    /// The time for which something has made no progress.
    struct Stall {
        double wall_s = 0;
        double processor_s = 0;

        /// A loaded machine stretches the wall time of work on the host, so its processor time must be over the limit
        /// too.
        bool exceeds(double limit_s, bool is_on_host) const {
            return wall_s >= limit_s && (!is_on_host || processor_s >= limit_s);
        }
    };

    struct RunningLaunch {
        bool is_edited = false;
        const volatile uint32_t* progress = nullptr;
        uint32_t last_progress = 0;
        cl_event event = nullptr;
        bool has_started = false;  ///< until then a driver may be compiling it
        Stall stall;
    };

    void follow(RunningLaunch& launch) const;
    void look_at_crash(const platform::Crash& crash);
    FaultCause overdue() const;

    const bool runs_on_host_;
    const bool reports_start_;
    const double time_limit_s_;
    Incident& incident_;
    AccessRecorder record_access_;

    std::atomic<uint64_t> call_edges_ = 0;  ///< odd during a call
    uint64_t seen_call_edges_ = 0;
    Stall call_stall_;
    double seen_processor_s_ = 0;
    int looks_since_crash_ = 0;

    std::mutex mutex_;
    std::optional<RunningLaunch> launch_;
    std::list<std::string_view> builds_;
    Stall build_stall_;
};

}  // namespace gnomon::worker
