#pragma once

#include <memory>

#include "app/viewport/request.h"
#include "app/viewport/status.h"
#include "engine/render/session/render_session.h"

namespace gnomon {

/// Runs the Tuning tab's requests on one device. A sweep ends with it.
class Tuner {
public:
    /// All three must outlive it.
    Tuner(RenderSession& session, ViewStatus& status, ViewEvents& events)
        : session_(session), status_(status), events_(events) {}

    /// It takes effect in the next step.
    void ask(TuningRequest wish, SweepConfig config);
    /// Does a little of the sweep, and says whether there is more. If it throws, the sweep is over.
    bool step(const ViewRequest& request);

private:
    void take(TuningRequest wish, const ViewRequest& request);
    void publish(const Sweep& sweep);

    RenderSession& session_;
    ViewStatus& status_;
    ViewEvents& events_;
    std::optional<TuningRequest> wish_;
    SweepConfig config_;
    std::unique_ptr<Sweep> sweep_;
    uint64_t swept_version_ = 0;
    bool stores_winners_ = false;
};

}  // namespace gnomon
