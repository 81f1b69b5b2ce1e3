#pragma once

#include <memory>

#include "app/viewport/request.h"
#include "app/viewport/status.h"
#include "engine/render/session/render_session.h"
#include "engine/render/tuning/sweep.h"

namespace gnomon {

/// Runs the Tuning tab's requests on one device. Destroying it abandons a running sweep.
class Tuner {
public:
    /// The session, the status and the events must outlive it.
    Tuner(RenderSession& session, ViewStatus& status, ViewEvents& events)
        : session_(session), status_(status), events_(events) {}

    /// The request takes effect in the next step.
    void submit(TuningRequest command, SweepConfig config);
    /// Does a little of the sweep, and says whether there is more. If it throws, the sweep is over.
    bool step(const ViewRequest& request);

private:
    void execute(TuningRequest command, const ViewRequest& request);
    void store(const Sweep& sweep);
    void forget();
    void publish(const Sweep& sweep);

    RenderSession& session_;
    ViewStatus& status_;
    ViewEvents& events_;
    std::optional<TuningRequest> pending_;
    SweepConfig config_;
    std::unique_ptr<Sweep> sweep_;
    uint64_t swept_version_ = 0;
    bool stores_winners_ = false;
};

}  // namespace gnomon
