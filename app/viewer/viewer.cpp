#include "app/viewer/viewer.h"

#include <algorithm>
#include <utility>

#include "app/desktop/desktop_window.h"
#include "app/desktop/recent_files.h"
#include "app/present/gl_offload.h"
#include "app/present/texture_route.h"
#include "app/ui/input/gui.h"
#include "app/ui/input/mouse.h"
#include "app/ui/kit/widgets.h"
#include "app/ui/layout.h"
#include "app/viewer/dispatcher.h"
#include "app/viewer/exit_deadline.h"
#include "app/viewer/opening.h"
#include "app/viewer/recovery.h"
#include "app/viewer/state_file.h"
#include "app/viewport/canvas.h"
#include "engine/compute/device_choice.h"
#include "engine/formats/picture_files.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

constexpr Size default_picture_size{1280, 720};

/// How often the window polls a file that is being read, or a busy device.
constexpr double poll_seconds = 0.05;
/// The minimum interval between flight steps. Without vsync, flying would otherwise take a whole core from rendering.
constexpr double flight_step_seconds = 0.004;

std::string title_for(const Editor& editor) {
    return (editor.is_unsaved() ? "*" : "") + scene_name(editor.scene()) + " - Gnomon";
}

void open_first_device(LiveView& view, const ViewerOptions& options) {
    const auto open = [&](const Device& device) { view.open({device.index, options.route}); };
    on_first_that_builds(options.candidates, open, [&](std::string_view why) {
        options.warn(why);
        view.notify({Severity::warning, "The best device cannot be used", std::string(why)});
    });
}

class Viewer {
public:
    Viewer(ViewerState state, const ViewerOptions& options)
        : options_(options),
          state_(std::move(state)),
          title_(title_for(state_.editor)),
          window_(open_window_for(options.candidates.front(), title_)),
          dispatcher_(state_, prepare_window(), [this] { return snapshot(); }) {
        // The render thread opens the device meanwhile.
        if (!options_.frames) recovery_.emplace(state_, [this](const auto& file) { dispatcher_.loader().open(file); });
        warm_up();
        window_.show(size_, !options_.frames);
        update_size();
    }

    ~Viewer() {
        window_.hide();  // the render thread may have a compilation to finish
        wait_for_gl();   // before the render thread deletes the picture
    }
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;

    ViewerOutcome run() {
        for (std::optional<double> timeout = 0; !is_over();) {
            const std::vector<InputEvent> events = window_.take_events(timeout);
            const bool is_polling = timeout == poll_seconds && !state_.files.loading;
            has_activity_ = !events.empty();
            const bool has_resized = update_size();
            fly();
            for (const InputEvent& event : events) handle(event);
            const bool has_changes = poll_background();
            // A poll that finds nothing new skips the redraw, which leaves the time to a slow device.
            if (has_activity_ || has_resized || has_changes || !is_polling || kit::tooltip_wait()) show_frame();
            if (renderer_is_paused_ && !is_over()) resume_renderer();
            // After any input or command, one more iteration runs at once so that the panels settle.
            timeout = has_activity_ ? 0 : idle_timeout();
            state_file_.update(state_, {!has_activity_ && is_idle(), pointer_, waits_for_});
        }
        if (!options_.screenshot.empty()) save_screenshot();
        return outcome();
    }

private:
    /// Sizes the window and the picture, and returns the render thread's configuration.
    RenderThread::Config prepare_window() {
        rescale();
        size_ = first_size();
        state_.picture = picture_within(size_, state_.workspace);
        return {.view = {window_.offscreen(), options_.devices, options_.kernels, options_.macros, options_.isolation,
                         std::bind_front(&Canvas::read, &canvas_)},
                .start = [&options = options_](LiveView& view) { open_first_device(view, options); },
                .wake = DesktopWindow::wake,
                .traces_full_frames = options_.frames.has_value()};
    }

    /// The first frame builds fonts and shaders, so it is drawn before the window shows, and the window responds at
    /// once.
    void warm_up() {
        for (int frame = 0; frame < 2; ++frame) {
            gui_->begin_frame(size_);
            draw_interface(ui(), mouse_);
            Gui::end_frame();
        }
        paint();
        wait_for_gl();
    }

    Size first_size() const {
        const Workspace& workspace = state_.workspace;
        if (options_.size || options_.frames)
            return window_around(options_.size.value_or(default_picture_size), workspace);
        const auto scaled = [](uint32_t side) { return static_cast<uint32_t>(kit::px(static_cast<float>(side))); };
        const Size preferred =
            window_around({scaled(default_picture_size.width), scaled(default_picture_size.height)}, workspace);
        const Size room = window_.max_fitting_size();
        return {std::min(preferred.width, room.width), std::min(preferred.height, room.height)};
    }

    bool is_over() const { return state_.quit || (options_.frames && state_.history.count() >= *options_.frames); }

    bool is_idle() {
        Navigator& navigator = dispatcher_.navigator();
        return dispatcher_.renderer().is_idle() && !navigator.is_waiting() && !navigator.is_flying() &&
               !navigator.walk().is_busy() && !state_.glide && !state_.workspace.is_playing && !state_.files.loading &&
               !state_.files.saving && !state_.workspace.audit.progress && !state_.status.expects_better_tree &&
               !(recovery_ && recovery_->is_writing());
    }

    std::optional<double> idle_timeout() {
        if (dispatcher_.navigator().is_flying() || state_.glide) return flight_step_seconds;
        return is_idle() ? kit::tooltip_wait() : poll_seconds;
    }

    void rescale() {
        gui_.reset();  // ImGui has one context at a time
        gui_ = std::make_unique<Gui>(window_.handle(), window_.ui_scale());
    }

    /// Follows the window's size and scale, and returns whether the size changed. A run with --frames keeps its own
    /// size, whatever the desktop does.
    bool update_size() {
        const Size before = size_;
        if (window_.ui_scale() != gui_->scale()) rescale();
        if (window_.was_sized_for_another_scale()) window_.resize(first_size());
        state_.is_visible = options_.frames || window_.size().area() > 0;
        if (state_.is_visible) size_ = options_.frames ? first_size() : window_.size();
        state_.picture = picture_within(size_, state_.workspace);
        return size_ != before;
    }

    void fly() { dispatcher_.navigator().fly(keyboard_.flight(), keyboard_.shift()); }

    Ui ui() {
        const Editor& editor = state_.editor;
        return {editor.scene(),  editor.settings(), state_.shown_camera(),
                editor.bounds(), editor.masked(),   state_.status,
                state_.history,  state_.files,      state_.devices,
                state_.picture,  waits_for_,        state_.workspace,
                commands_};
    }

    void run_commands() {
        has_activity_ = has_activity_ || !commands_.empty();
        for (const Command& command : std::exchange(commands_, {})) dispatcher_.run(command);
    }

    void handle(const InputEvent& event) {
        if (event.down && event.kind != InputEvent::Kind::character) state_.workspace.message.clear();
        if (event.kind == InputEvent::Kind::move) pointer_ = event.amount;
        if (keyboard_.handle(event, Gui::is_typing() || state_.workspace.prompt || state_.workspace.picture_form,
                             ui())) {
            update_size();
            run_commands();
        } else {
            gui_->feed(event);
        }
        if (event.kind == InputEvent::Kind::key) fly();
        lay_out();
        // A widget that a press opens or focuses needs one more frame before it can take the next event.
        if (event.kind == InputEvent::Kind::move) return;
        lay_out();
        follow_edits();
    }

    /// Returns whether there is anything new to show.
    bool poll_background() {
        if (window_.take_close_request()) commands_.emplace_back(Action::quit);
        if (auto files = window_.take_dropped(); !files.empty()) commands_.emplace_back(OpenDropped{std::move(files)});
        run_commands();
        std::optional<RenderThread::RenderReport> report = dispatcher_.renderer().take_report();
        if (report) take(*report);
        if (dispatcher_.step(!options_.frames)) has_activity_ = true;
        follow_edits();
        dispatcher_.submit();
        // While kernels are being timed, the render thread resumes only after the window has drawn, or GL would compete
        // with them for the device.
        if (renderer_is_paused_ && !options_.frames && !state_.status.sweep_progress) resume_renderer();
        const bool has_other_wait = std::exchange(waits_for_, dispatcher_.renderer().waits_for()) != waits_for_;
        return report || has_other_wait;
    }

    void take(RenderThread::RenderReport& report) {
        const FrameReport& frame = report.status.frame;
        if (frame.size.area() == 0) canvas_.forget();
        if (report.picture) {
            if (state_.history.count() == 0) first_frame_ms_ = options_.since_start.ms();
            read_fence_ = canvas_.keep(*report.picture, frame.size);
            state_.history.add({frame.frame_ms, frame.size == state_.picture});
        }
        renderer_is_paused_ = true;
        dispatcher_.take(std::move(report.status), report.events);
    }

    void resume_renderer() {
        if (state_.status.sweep_progress) wait_for_gl();
        dispatcher_.renderer().resume(std::exchange(read_fence_, nullptr));
        renderer_is_paused_ = false;
    }

    /// Ends the undo step unless a gesture is under way, so that a whole drag, or all that is typed in a field, is one
    /// step.
    void follow_edits() {
        if (!Gui::is_in_gesture() && !dispatcher_.navigator().has_pending_edit()) {
            state_.editor.end_step();
            if (recovery_) recovery_->step();
        }
        if (title_ != title_for(state_.editor)) window_.set_title(title_ = title_for(state_.editor));
    }

    void lay_out() {
        gui_->begin_frame(size_);
        draw_interface(ui(), mouse_);
        Gui::end_frame();
        run_commands();
    }

    void paint() {
        canvas_.draw(size_, state_.picture, static_cast<uint32_t>(kit::menu_bar_height()));
        Gui::draw();
    }

    std::vector<uint8_t> snapshot() const {
        return capture(state_.picture, [this] { canvas_.draw(state_.picture, state_.picture); });
    }

    void show_frame() {
        // ImGui measures a new window in one frame, and shows it in the next.
        lay_out();
        lay_out();
        dispatcher_.submit();
        if (!state_.is_visible) return;
        paint();
        window_.swap();
        if (const std::optional<unsigned> code = take_gl_error()) {
            state_.workspace.notices.add(
                {Severity::warning, "OpenGL reported an error",
                 fmt::format("Its code is {:#06x}, and the window may look wrong. `gnomon doctor` checks the driver.",
                             *code)});
        }
    }

    void save_screenshot() {
        lay_out();
        write_png(options_.screenshot, size_, capture(size_, [this] { paint(); }));
    }

    ViewerOutcome outcome() const {
        const ViewStatus& status = state_.status;
        ViewerOutcome result{.device = state_.devices.at(status.choice.device).name,
                             .route = status.route.value_or(Route::copy),
                             .route_failures = status.route_failures,
                             .size = state_.picture,
                             .frame_ms = state_.history.median_ms(),
                             .first_frame_ms = first_frame_ms_,
                             .frames = state_.history.count(),
                             .settings = state_.editor.settings()};
        result.settings.launch = status.launch;
        return result;
    }

    const ViewerOptions& options_;
    ViewerState state_;
    StateFile state_file_;
    std::string title_;
    std::string waits_for_;
    double first_frame_ms_ = 0;
    std::vector<Command> commands_;
    Keyboard keyboard_;
    Mouse mouse_{keyboard_};
    dvec2 pointer_{0};
    Size size_;                        ///< of the whole window when it was last visible
    bool has_activity_ = false;        ///< whether this iteration had input, a command or a finished background task
    bool renderer_is_paused_ = false;  ///< whether the render thread is waiting to be resumed
    void* read_fence_ = nullptr;       ///< the GL fence for reading its picture, passed on when it resumes
    // Members that hold GL or OpenCL objects are declared after the window, so that they are destroyed before it.
    DesktopWindow window_;
    Canvas canvas_;
    std::unique_ptr<Gui> gui_;
    Dispatcher dispatcher_;
    std::optional<Recovery> recovery_;
};

}  // namespace

void run_viewer(Document document, const ViewerOptions& options,
                const std::function<void(const ViewerOutcome&)>& report) {
    if (!options.screenshot.empty()) require_writable(options.screenshot);
    ViewerState state{.devices = options.devices};
    state.status.choice = {options.candidates.front().index, options.route};
    state.workspace.builder = options.builder;
    state.instancing = options.instancing;
    state.macros = options.macros;
    state.files.kernel_folder = options.kernels;
    if (options.frames) {
        // A run with --frames is for timing. Nobody is there to dismiss a notice, which would cover the picture in the
        // screenshot.
        state.workspace.tab = "Tuning";
        state.workspace.axes_shown = false;
        state.workspace.invites_walks = false;
    } else {
        state.files.recent = note_recent_file(document.scene().file);
    }
    show_scene(state, std::move(document));
    if (options.frames) state.workspace.notices.dismiss_all();
    state.workspace.is_playing = options.plays;
    state.workspace.sun.up_is_known = options.up_is_known;
    if (const Study& study = state.editor.settings().study; study != Study() && !options.frames)
        state.workspace.tab = "Sun";
    if (!state.editor.settings().kernel.file.empty() && !options.frames) state.workspace.tab = "Kernel";
    std::optional<ExitDeadline> deadline;
    Viewer viewer(std::move(state), options);
    const ViewerOutcome outcome = viewer.run();
    report(outcome);
    // Built-in kernels always end, so they get the time to finish compiling and to be cached.
    const bool may_be_endless = !outcome.settings.kernel.file.empty() || !options.kernels.empty();
    deadline.emplace(std::chrono::seconds(may_be_endless ? 3 : 60));
}

}  // namespace gnomon
