// The two places where the check runs kernels: the real device and the simulator. Both are in processes of their own.
#pragma once

#include <future>

#include "engine/render/check/check.h"
#include "engine/render/check/oclgrind_log.h"
#include "engine/render/session/render_session.h"

namespace gnomon::checking {

/// A session on the real device, which starts anew after a kernel has ended it.
class TrialDevice {
public:
    /// The request must outlive it.
    TrialDevice(const CheckRequest& request, Scene scene, std::stop_token stop)
        : request_(request), scene_(std::move(scene)), stop_(std::move(stop)), sources_(request.sources) {}

    /// Returns the fault that ended the work, if one did.
    std::optional<Finding> run(const std::function<void(Renderer&)>& work);
    /// Like `run`, for instrumented kernels, which may not compile or fit. Returns what they printed, if they finished.
    std::optional<std::string> try_to_run(const std::function<void(Renderer&)>& work);
    /// The frame's passes. Throws a `RefusedLaunch` if one cannot run.
    std::vector<PassReport> passes(const Settings& settings);
    /// For the runs from now on.
    void set_sources(KernelSources sources);

private:
    const CheckRequest& request_;
    Scene scene_;
    std::stop_token stop_;
    KernelSources sources_;
    std::unique_ptr<RenderSession> session_;
};

/// Whether Oclgrind is on the PATH.
bool has_simulator();

struct Simulation {
    std::vector<SimulatedFault> faults;
    size_t runs_done = 0;  ///< without a fault, so the faults are those of the next run
    /// Why some runs were left out although nothing was found, as a whole sentence.
    std::string shortfall;
};

/// Makes the runs in order under Oclgrind, until one has a fault or a few seconds have passed. After a request to stop,
/// it returns what it has.
Simulation simulate(const CheckRequest& request, const Scene& stand_in, bool finds_races,
                    const std::vector<std::function<void(Renderer&)>>& runs, const std::stop_token& stop);

/// Work on another thread, which is asked to stop with its parent, and when this is destroyed.
template <class Result>
class SideTask {
public:
    SideTask(const std::stop_token& parent, std::function<Result(std::stop_token)> work)
        : link_(parent, [this] { stop(); }),
          result_(std::async(std::launch::async, std::move(work), stop_.get_token())) {}
    ~SideTask() { stop(); }
    SideTask(const SideTask&) = delete;
    SideTask& operator=(const SideTask&) = delete;

    void stop() { stop_.request_stop(); }
    Result get() { return result_.get(); }

private:
    std::stop_source stop_;
    std::stop_callback<std::function<void()>> link_;
    std::future<Result> result_;
};

}  // namespace gnomon::checking
