#pragma once

#include <atomic>

#include "app/viewer/state.h"
#include "app/viewport/render_thread.h"

namespace gnomon {

/// Runs one long job at a time on the window's renderer. The window's own picture is not updated meanwhile.
class RenderJob {
public:
    /// The progress and the cancellation flag, which the job shares with the window.
    struct Control {
        std::atomic<double> fraction = 0;
        std::atomic<bool> cancelled = false;
    };

    /// A job runs on the render thread. The function that it returns, if any, then runs on the interface thread.
    using Work = std::function<std::function<void()>(Renderer&, Control&)>;

    /// The state and the render thread must outlive this object.
    RenderJob(ViewerState& state, RenderThread& renderer) : state_(state), renderer_(renderer) {}
    ~RenderJob() { cancel(); }
    RenderJob(const RenderJob&) = delete;
    RenderJob& operator=(const RenderJob&) = delete;

    /// Cancels the previous job. An error becomes a notice with `failure` as its title.
    void start(const FileStatus::Loading& card, std::string_view failure, const Work& work);
    void cancel();
    /// Copies the job's progress to the state, and returns whether there is anything to show.
    bool step();

private:
    struct Run {
        FileStatus::Loading card;
        Control control;
        std::function<void()> afterwards;
        std::atomic<bool> is_over = false;
    };

    ViewerState& state_;
    RenderThread& renderer_;
    std::shared_ptr<Run> run_;
};

}  // namespace gnomon
