#pragma once

#include "app/viewer/state.h"
#include "app/viewport/background_audit.h"

namespace gnomon {

/// Starts and stops the window's audit, and keeps the Audit tab in step with it.
class Auditor {
public:
    /// The state and the render thread must outlive this object.
    Auditor(ViewerState& state, RenderThread& renderer) : state_(state), renderer_(renderer) {}

    /// The audit starts in a later `step`, once the one before it has ended.
    void start();
    void stop();
    /// Call it after the render thread has the current request. Returns whether there is anything new to show.
    bool step();

private:
    void take(BackgroundAudit::Outcome outcome);

    ViewerState& state_;
    RenderThread& renderer_;
    std::optional<BackgroundAudit> audit_;
    bool is_wanted_ = false;   ///< a new audit waits to start
    bool is_stopped_ = false;  ///< the running audit's outcome is not wanted
    // What the audit was made for.
    uint64_t opened_ = 0;
    Lighting lighting_;
    std::shared_ptr<const SceneChanges> changes_;
};

}  // namespace gnomon
