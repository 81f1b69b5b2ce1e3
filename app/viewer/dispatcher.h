#pragma once

#include "app/desktop/file_dialog.h"
#include "app/desktop/text_editor.h"
#include "app/ui/state/command.h"
#include "app/viewer/auditor.h"
#include "app/viewer/light_chooser.h"
#include "app/viewer/loader.h"
#include "app/viewer/navigator.h"
#include "app/viewer/player.h"
#include "app/viewer/render_job.h"
#include "app/viewport/render_thread.h"

namespace gnomon {

/// Executes commands, and keeps the render thread up to date on what to show.
class Dispatcher {
public:
    /// Returns the picture on the screen, as RGBA.
    using Snapshot = std::function<std::vector<uint8_t>()>;

    /// The state must outlive this object. Starts the render thread, after filling in the request of `config`.
    Dispatcher(ViewerState& state, RenderThread::Config config, Snapshot snapshot);

    void run(const Command& command);
    /// Collects whatever has finished in the background: a file, a dialog, a pick. Returns whether the panels must be
    /// redrawn.
    bool step(bool follows_files);
    /// Sends the current state to the render thread.
    void submit() { renderer_.submit(request()); }
    /// Applies the render thread's report to the state.
    void take(ViewStatus status, const ViewEvents& events);

    RenderThread& renderer() { return renderer_; }
    Loader& loader() { return loader_; }
    Navigator& navigator() { return navigator_; }

private:
    ViewRequest request();
    RenderThread::Config with_request(RenderThread::Config config);
    Navigator::Pick pick(const dvec2& point);
    PendingRays cast(RayFilter filter, RayJob job);
    std::filesystem::path folder() const;
    void choose_file(bool is_kernel);
    void edit_kernel();
    bool follow_editor();
    bool follow_manual();
    bool follow_quit();
    bool must_follow_gestures(Action action);

    void execute(const Edit& edit) { state_.editor.apply(edit); }
    void execute(const ChangeSettings& settings) { state_.editor.change(settings.change); }
    void execute(const Gesture& gesture) { navigator_.add(gesture); }
    void execute(const Seek& seek) { state_.editor.set_playhead(seek.playhead); }
    void execute(Action action);
    void execute(const FrameBounds& frame);
    void execute(const LookFrom& look);
    void execute(const GlideTo& glide);
    void execute(const OpenManual& open);
    void execute(const PictureForm& form);
    void execute(const SetUpAxis& axis);
    void execute(const OpenFile& open);
    void execute(const OpenDropped& dropped);
    void execute(const OpenExample& open);
    void execute(const RunStudy& study);
    void execute(const Answer& answer);
    void execute(const DeviceChoice& choice);
    void execute(TuningRequest tuning_request);

    ViewerState& state_;
    std::function<void()> wake_;
    Snapshot snapshot_;
    Loader loader_;
    std::optional<FileDialog> dialog_;
    std::optional<EditorLaunch> editor_;
    std::optional<EditorLaunch> manual_;
    Player player_{state_};
    LightChooser light_chooser_;
    uint64_t switches_ = 0;
    std::optional<Stopwatch> quit_waits_;  ///< since a request to quit was queued behind gestures
    RenderThread renderer_;
    RenderJob job_{state_, renderer_};
    Auditor auditor_{state_, renderer_};
    Navigator navigator_{state_, [this](const dvec2& point) { return pick(point); },
                         std::bind_front(&Dispatcher::cast, this)};
};

}  // namespace gnomon
