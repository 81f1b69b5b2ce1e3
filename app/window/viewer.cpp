#include "app/window/viewer.h"

#include <algorithm>

#include <utility>
#include "app/panels/kit/drawing.h"
#include "app/panels/panels.h"
#include "app/window/actions.h"
#include "app/window/canvas.h"
#include "app/window/desktop_window.h"
#include "app/window/gui.h"
#include "app/window/loader.h"
#include "app/window/navigator.h"
#include "app/window/opening.h"
#include "app/window/recent_files.h"
#include "app/window/saving.h"
#include "app/window/state_file.h"
#include "engine/compute/device_choice.h"
#include "engine/formats/picture_files.h"
#include "engine/support/files.h"
#include "engine/support/stopwatch.h"
#include "platform/process.h"

namespace gnomon {
namespace {

constexpr Size usual_picture{1280, 720};
/// A slow device needs many steps for a sample. Redrawing the window after each would only take its time.
constexpr double longest_unshown_ms = 150;

/// How often the window looks in on a file that is being read, or a tree that is being built.
constexpr double seconds_between_looks = 0.05;

std::string title_for(const WindowState& state) {
    return (state.is_unsaved ? "*" : "") + scene_name(state.scene) + " - Gnomon";
}

class Viewer {
public:
    Viewer(WindowState state, const ViewerOptions& options)
        : options_(options), state_(std::move(state)), title_(title_for(state_)), window_(title_) {
        rescale();
        state_.devices = options.devices;
        state_.status.choice = {options.candidates.front().index, options.route};
        // A run of so many frames is made for its times.
        if (options.frames) state_.tab = "Tuning";
        size_ = first_size();
        window_.show(size_, !options.frames);
        measure();
        open_first_device();
    }

    ViewerOutcome run() {
        std::optional<double> patience = 0;
        while (!is_over()) {
            const std::vector<InputEvent> events = window_.take_events(patience);
            measure();
            navigator_.fly();
            for (const InputEvent& event : events) handle(event);
            if (state_.next_device) switch_device(*state_.next_device);
            if (window_.take_close_request()) ask_to_quit(state_);
            if (!options_.frames) follow_files();
            follow_edits();
            const uint64_t frames = state_.status.history.count();
            const Stopwatch tracing;
            const bool unfinished = trace();
            gui_->overlook(std::max(tracing.ms() - longest_unshown_ms, 0.0) / 1000);
            const bool news = !events.empty() || state_.status.history.count() != frames;
            patience = 0;
            if (unfinished && !news && since_shown_.ms() < longest_unshown_ms) continue;
            const bool unsettled = show_frame();
            // One more round after any input lets the panels come to rest.
            const bool busy = unfinished || unsettled || !events.empty() || navigator_.is_flying();
            if (!busy) patience = idle_patience();
            tidy_up(!busy);
            state_file_.update(state_, !busy && !is_waiting());
        }
        if (!options_.screenshot.empty()) save_screenshot();
        return outcome();
    }

private:
    bool is_waiting() const { return state_.files.loading || state_.status.expects_better_tree; }

    /// Once the picture rests, and at once if a whole scene or device has been dropped.
    void tidy_up(bool rests) {
        const uint64_t frames = state_.status.history.count();
        if (!std::exchange(has_dropped_much_, false) && (!rests || frames == frames_when_tidied_)) return;
        frames_when_tidied_ = frames;
        platform::return_free_memory();
    }

    void follow_files() {
        if (const auto dropped = window_.take_dropped()) browse_to(state_, *dropped);
        const uint64_t opened = state_.files.opened;
        loader_.step();
        if (state_.files.opened != opened) has_dropped_much_ = true;
    }

    /// A drag, or what is typed in a field, is one step.
    void follow_edits() {
        if (!Gui::is_in_gesture()) note_edits(state_);
        if (title_ != title_for(state_)) window_.set_title(title_ = title_for(state_));
    }

    std::optional<double> idle_patience() const {
        if (is_waiting()) return seconds_between_looks;
        if (options_.kernels.empty()) return kit::tooltip_wait();
        return std::min(kit::tooltip_wait().value_or(HUGE_VAL), KernelWatch::seconds_between_looks);
    }

    void open_first_device() {
        const auto open = [this](const Device& device) {
            const DeviceChoice choice{device.index, options_.route};
            announce(choice);
            tracer_.open(choice);
        };
        on_first_that_builds(options_.candidates, open, [this](std::string_view why) {
            options_.warn(why);
            state_.notices.add({Severity::warning, "The best device cannot be used", std::string(why)});
        });
    }

    Size first_size() const {
        if (options_.size) return window_around(*options_.size, state_);
        if (options_.frames) return window_around(usual_picture, state_);
        const auto scaled = [](uint32_t side) { return static_cast<uint32_t>(kit::px(static_cast<float>(side))); };
        const Size wish = window_around({scaled(usual_picture.width), scaled(usual_picture.height)}, state_);
        const Size room = window_.roomiest();
        return {std::min(wish.width, room.width), std::min(wish.height, room.height)};
    }

    bool is_over() const {
        return state_.quit || (options_.frames && state_.status.history.count() >= *options_.frames);
    }

    void rescale() {
        gui_.reset();  // ImGui has one context at a time
        gui_ = std::make_unique<Gui>(window_.handle(), window_.ui_scale());
    }

    /// Follows the window's size and scale. A run of so many frames keeps its own size, whatever the desktop does.
    void measure() {
        if (window_.ui_scale() != gui_->scale()) rescale();
        if (window_.was_sized_for_another_scale()) window_.resize(first_size());
        if (options_.frames) {
            state_.picture = options_.size.value_or(usual_picture);
            size_ = window_around(state_.picture, state_);
            return;
        }
        visible_ = window_.size().area() > 0;
        if (visible_) size_ = window_.size();
        state_.picture = picture_within(size_, state_);
    }

    void handle(const InputEvent& event) {
        if (event.down && event.kind != InputEvent::Kind::character) state_.message.clear();
        if (event.kind == InputEvent::Kind::move) state_.pointer = event.amount;
        if (keyboard_.handle(event, Gui::is_typing(), state_)) {
            measure();
        } else {
            gui_->feed(event);
        }
        if (event.kind == InputEvent::Kind::key) navigator_.fly();
        lay_out();
        // What a press opens or focuses takes one more frame to be ready for the next event.
        if (event.kind == InputEvent::Kind::move) return;
        lay_out();
        follow_edits();
    }

    void lay_out(std::string_view banner = {}) {
        gui_->begin_frame(size_);
        if (state_.picture.area() > 0) {
            const kit::Area area("picture", {0, 0}, kit::extent_of(state_.picture), {0, 0},
                                 ImGuiWindowFlags_NoBackground);
            // The handles come first, and so get the mouse first.
            draw_overlays(state_, [this](const dvec2& point) { return tracer_.pick(point); });
            navigator_.follow_mouse();
        }
        draw_panels(state_, banner);
        Gui::end_frame();
    }

    void paint() {
        canvas_.draw(size_, state_.picture, tracer_.source(), state_.status.frame.size);
        tracer_.note_drawn();
        Gui::draw();
    }

    /// Says whether the panels changed something that the picture does not show yet.
    bool show_frame(std::string_view banner = {}) {
        const Settings traced = state_.settings;
        // ImGui measures a new window in one frame, and shows it in the next.
        lay_out(banner);
        lay_out(banner);
        if (visible_) {
            paint();
            window_.swap();
            if (const std::optional<unsigned> code = take_gl_error()) {
                state_.notices.add(
                    {Severity::warning, "OpenGL reported an error",
                     fmt::format(
                         "Its code is {:#06x}, and the window may look wrong. `gnomon doctor` checks the driver.",
                         *code)});
            }
        }
        since_shown_ = {};
        return state_.settings != traced || state_.next_device;
    }

    bool trace() {
        if (!options_.frames) return visible_ && tracer_.step();
        tracer_.full_frame();
        return true;
    }

    void announce(const DeviceChoice& choice) {
        show_frame(fmt::format("Preparing {}…", state_.devices.at(choice.device).name));
    }

    void switch_device(DeviceChoice choice) {
        state_.next_device.reset();
        announce(choice);
        tracer_.switch_to(choice);
        has_dropped_much_ = true;
    }

    void save_screenshot() {
        lay_out();
        write_png(options_.screenshot, size_, capture(size_, [this] { paint(); }));
    }

    ViewerOutcome outcome() const {
        const TraceStatus& status = state_.status;
        ViewerOutcome result{.device = state_.devices.at(status.choice.device).name,
                             .route = status.route.value_or(Route::copy),
                             .route_failures = status.route_failures,
                             .size = state_.picture,
                             .frame_ms = status.history.median_ms(),
                             .frames = status.history.count(),
                             .settings = state_.settings};
        result.settings.launch = status.launch;
        return result;
    }

    const ViewerOptions& options_;
    WindowState state_;
    StateFile state_file_;
    std::string title_;
    // Whatever holds GL or OpenCL objects comes after the window, and so goes before it.
    DesktopWindow window_;
    Canvas canvas_;
    std::unique_ptr<Gui> gui_;
    Tracer tracer_{window_.handle(), state_, options_.kernels};
    Loader loader_{state_, [this](const Scene& scene) { tracer_.try_scene(scene); }, DesktopWindow::wake};
    Keyboard keyboard_;
    Navigator navigator_{state_, tracer_, keyboard_};
    Size size_;  ///< of the whole window when it was last visible
    bool visible_ = true;
    Stopwatch since_shown_;
    bool has_dropped_much_ = false;
    uint64_t frames_when_tidied_ = 0;
};

}  // namespace

ViewerOutcome run_viewer(Document document, Scene as_read, const ViewerOptions& options) {
    if (!options.screenshot.empty()) require_writable(options.screenshot);
    // Nobody is there to dismiss a notice, and it would cover the screenshot's picture.
    if (options.frames) document.scene.warnings.clear();
    WindowState state;
    state.builder = options.builder;
    if (!options.frames) state.files.recent = note_recent_file(as_read.file);
    show_scene(state, std::move(document), std::move(as_read));
    return Viewer(std::move(state), options).run();
}

}  // namespace gnomon
