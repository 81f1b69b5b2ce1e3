#pragma once

#include <atomic>

#include "app/viewer/state.h"
#include "app/viewport/render_thread.h"

namespace gnomon {

/// Long work that borrows the renderer, one piece at a time. The window's own picture waits meanwhile.
class RenderJob {
public:
    /// What the work shares with the window.
    struct Control {
        std::atomic<double> fraction = 0;
        std::atomic<bool> cancelled = false;
    };

    /// It runs on the render thread. What it returns is done in the window afterwards, and may be empty.
    using Work = std::function<std::function<void()>(Renderer&, Control&)>;

    /// Both must outlive it.
    RenderJob(ViewerState& state, RenderThread& renderer) : state_(state), renderer_(renderer) {}
    ~RenderJob() { cancel(); }
    RenderJob(const RenderJob&) = delete;
    RenderJob& operator=(const RenderJob&) = delete;

    /// Cancels the one before. A failure becomes a notice with that title.
    void start(const FileStatus::Loading& card, std::string_view failure, const Work& work);
    void cancel();
    /// Tells the state how it stands, and says whether there is anything to show.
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
