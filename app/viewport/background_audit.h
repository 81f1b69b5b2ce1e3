#pragma once

#include <atomic>

#include "app/viewport/render_thread.h"
#include "engine/render/audit/finding.h"

namespace gnomon {

/// Runs an audit on a thread of its own. The render thread traces its rays between frames, so the picture stays live
/// and the scene is not uploaded twice. If an object changes meanwhile, the audit starts again.
class BackgroundAudit {
public:
    struct Outcome {
        std::optional<AuditReport> report;  ///< empty if it was stopped, or has failed
        std::string error;                  ///< empty if the render thread has reported it already
    };

    /// The render thread must outlive this object.
    BackgroundAudit(RenderThread& renderer, Settings settings);

    void stop() { thread_.request_stop(); }
    double progress() const { return progress_; }
    /// Empty while the audit runs. Once it has given the outcome, do not call it again.
    std::optional<Outcome> take_outcome();

private:
    std::atomic<double> progress_ = 0;
    std::future<Outcome> outcome_;
    std::jthread thread_;
};

}  // namespace gnomon
