#pragma once

#include <deque>
#include <memory>

#include "app/viewport/request.h"
#include "app/viewport/status.h"
#include "engine/render/session/render_session.h"
#include "engine/render/tuning/baseline_race.h"
#include "engine/render/tuning/sweep.h"

namespace gnomon {

/// Runs the Tuning tab's sweeps, and its races against the baseline. It outlasts sessions, since a setting that it
/// tries may crash one.
class Tuner {
public:
    /// The status and the events must outlive it.
    Tuner(ViewStatus& status, ViewEvents& events) : status_(status), events_(events) {}

    /// The request takes effect in the next step. `config` names the chosen kernel.
    void submit(TuningRequest command, SweepConfig config);
    /// Does a little of the sweep or the race, and says whether there is more. If it throws, that work is over.
    bool step(RenderSession& session, const ViewRequest& request);

    /// Whether a kernel crashed in the last step, so that the session must be started anew.
    bool needs_new_session() const { return has_crashed_; }
    /// Call this before the session goes. It drops a running sweep, unless that waits for the new session.
    void leave_session();

private:
    void execute(TuningRequest command, SweepConfig config, RenderSession& session, const ViewRequest& request);
    bool step_sweep(RenderSession& session, const ViewRequest& request);
    void measure_cell(size_t trial, RenderSession& session);
    void drop_sweep(std::string why);
    void publish(const Sweep& sweep);
    void store(const Sweep& sweep, RenderSession& session);
    void keep(const std::string& kernel, RenderSession& session, const LaunchSettings& launch);

    void pin(RenderSession& session, const ViewRequest& request);
    /// Drops the race that is under way, so that a later step starts it again.
    void interrupt_race();
    bool step_race(RenderSession& session, const ViewRequest& request);
    void start_race_if_due(RenderSession& session, const ViewRequest& request);

    ViewStatus& status_;
    ViewEvents& events_;
    std::deque<std::pair<TuningRequest, SweepConfig>> pending_;
    bool has_crashed_ = false;

    std::unique_ptr<Sweep> sweep_;
    std::unique_ptr<Sweep> finished_;        ///< the one that the map shows
    std::optional<uint64_t> swept_version_;  ///< empty while the sweep waits for a new session
    std::shared_ptr<const UserKernel> swept_source_;
    std::string swept_kernel_;
    bool stores_winners_ = false;

    std::optional<KernelSetup> baseline_;
    std::optional<std::pair<KernelSetup, float>> raced_;  ///< the last challenger, with its tolerance
    std::unique_ptr<BaselineRace> race_;
    /// What the last step saw. A race waits for these to stand still for a step, so that the picture comes first.
    ViewRequest seen_request_;
    uint64_t seen_version_ = 0;
    bool may_have_changed_ = false;
    bool races_anyway_ = false;  ///< even if nothing differs from the baseline
};

}  // namespace gnomon
