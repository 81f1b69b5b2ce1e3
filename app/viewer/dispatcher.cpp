#include "app/viewer/dispatcher.h"

#include <algorithm>

#include "app/desktop/desktop_window.h"
#include "app/desktop/manual.h"
#include "app/desktop/picture_clipboard.h"
#include "app/viewer/actions.h"
#include "app/viewer/glide.h"
#include "app/viewer/kernel_files.h"
#include "app/viewer/kernel_messages.h"
#include "app/viewer/saving.h"
#include "app/viewer/saving_pictures.h"
#include "app/viewer/studying.h"
#include "engine/platform/editor.h"
#include "engine/support/files.h"

namespace gnomon {

namespace fs = std::filesystem;

Dispatcher::Dispatcher(ViewerState& state, RenderThread::Config config, Snapshot snapshot)
    : state_(state),
      wake_(config.wake),
      snapshot_(std::move(snapshot)),
      loader_(state, wake_),
      renderer_(with_request(std::move(config))) {}

RenderThread::Config Dispatcher::with_request(RenderThread::Config config) {
    config.request = request();
    return config;
}

ViewRequest Dispatcher::request() {
    const Editor& editor = state_.editor;
    const Workspace& workspace = state_.workspace;
    ViewRequest request{editor.snapshot(), editor.changes(),  state_.files.opened, editor.posed_settings(),
                        state_.picture,    workspace.builder, workspace.probe,     loader_.candidate()};
    request.settings.camera = state_.shown_camera();
    request.checks = workspace.kernel.checks;
    request.pointed_trial = workspace.tuning.pointed_trial;
    request.tolerance = workspace.tuning.tolerance;
    request.probe.wants_sun_path = workspace.tab == "Sun";
    request.profile = workspace.profile.request(workspace.tuning.kernel);
    if (!state_.is_visible) request.picture = {};
    const ProbeResult& probe = *state_.status.probe;
    const SurfaceHit* blocker = probe.blocker(request.settings.light);
    if (blocker != nullptr && workspace.probe.pin && workspace.tints_blocker && probe.path.empty() && !probe.trace)
        request.settings.highlight = blocker->object;
    return request;
}

Navigator::Pick Dispatcher::pick(const dvec2& point) {
    submit();
    return renderer_.pick(state_.editor.settings().camera, state_.picture, point);
}

PendingRays Dispatcher::cast(RayFilter filter, RayJob job) {
    submit();
    return renderer_.cast(std::move(filter), std::move(job));
}

void Dispatcher::take(ViewStatus status, const ViewEvents& events) {
    if (status.opened != state_.files.opened) {
        status.probe = std::make_shared<ProbeResult>();
        status.blockers.clear();
    }
    if (status.kernels != state_.status.kernels) {
        KernelTab& tab = state_.workspace.kernel;
        tab.messages =
            kernel_messages(status.kernels, state_.editor.settings().kernel.file, state_.files.kernel_folder);
        if (tab.messages.empty() && status.kernels.check_note) tab.seen.clear();
    }
    state_.status = std::move(status);
    if (state_.status.switches == switches_) state_.workspace.next_device.reset();
    for (const Notice& notice : events.notices) state_.workspace.notices.add(notice);
    if (events.message) state_.workspace.message = *events.message;
    if (const auto& tuned = events.tuned)
        state_.editor.change(
            [&](Settings& settings) { yield_to_tuning(tuned->first, tuned->second, settings.launch); });
    light_chooser_.follow(state_);
}

bool Dispatcher::step(bool follows_files) {
    const bool is_answered = dialog_ && dialog_->has_answer();
    if (is_answered) {
        const std::optional<fs::path> file = dialog_->take_answer();
        dialog_.reset();
        if (!file) state_.workspace.prompt.emplace();
        if (file && !file->empty()) run(OpenFile{*file});
    }
    if (follows_files) loader_.step();
    player_.step();
    const bool was_waiting = navigator_.is_waiting();
    navigator_.step();
    // The glide comes first, so that a walker's job takes this iteration's camera to the render thread.
    const bool has_glide_ended = follow_camera(state_);
    const bool has_walk_news = navigator_.walk().step();
    drop_stale_totals(state_);
    const bool has_asked = ask_for_up_if_needed(state_);
    const bool has_audit_news = auditor_.step();
    const bool has_news = follow_editor() || follow_manual() || follow_quit();
    return job_.step() || is_answered || has_glide_ended || has_walk_news || has_asked || has_audit_news || has_news ||
           was_waiting != navigator_.is_waiting();
}

void Dispatcher::choose_file(bool is_kernel) {
    if (dialog_) return;
    platform::FileDialogOptions question{folder(), {".cl"}, "OpenCL kernels"};
    const std::vector<fs::path>& recent = state_.files.recent;
    if (!is_kernel) {
        question = {folder(), scene_extensions(), "Models, scenes, skies and kernels"};
        question.extensions.insert(question.extensions.end(), {".hdr", ".exr", ".cl"});
    } else if (const auto last = std::find_if(recent.begin(), recent.end(), is_kernel_file); last != recent.end()) {
        question.folder = last->parent_path();
    }
    dialog_.emplace(std::move(question), wake_);
}

void Dispatcher::edit_kernel() {
    const fs::path& file = state_.editor.settings().kernel.file;
    if (!file.empty()) editor_.emplace(file, editor_commands(), wake_);
}

/// Returns whether the editor's launch has just ended.
bool Dispatcher::follow_editor() {
    if (!editor_ || !editor_->is_over()) return false;
    if (!editor_->has_opened()) {
        state_.workspace.notices.add(
            {Severity::warning, "No editor could be started",
             fmt::format("Open this file in any editor, and the picture follows each save:\n{}\nTo have it opened for "
                         "you, set VISUAL to an editor that needs no terminal.",
                         editor_->file().string())});
    }
    editor_.reset();
    return true;
}

/// Returns whether the launch of the manual's opener has just ended.
bool Dispatcher::follow_manual() {
    if (!manual_ || !manual_->is_over()) return false;
    if (!manual_->has_opened()) {
        state_.workspace.notices.add(
            {Severity::warning, "The manual could not be opened",
             fmt::format("The desktop has no program for it. Open this file in any text viewer:\n{}",
                         manual_->file().string())});
    }
    manual_.reset();
    return true;
}

/// Quitting waits for the gestures before it only briefly, because a stuck device never answers their picks.
bool Dispatcher::follow_quit() {
    constexpr double patience_ms = 2000;
    if (!quit_waits_ || quit_waits_->ms() < patience_ms) return false;
    execute(Action::quit);
    return true;
}

/// The folder of the open scene, or else of the most recent one.
fs::path Dispatcher::folder() const {
    std::error_code unknown;
    const fs::path& open = state_.editor.scene().file;
    const std::vector<fs::path>& recent = state_.files.recent;
    const auto last = std::find_if_not(recent.begin(), recent.end(), is_kernel_file);
    const fs::path near = !open.empty() || last == recent.end() ? open : *last;
    return near.empty() ? fs::current_path(unknown) : fs::absolute(near, unknown).parent_path();
}

void Dispatcher::run(const Command& command) {
    const auto now = [this, command] {
        try {
            std::visit([this](const auto& each) { execute(each); }, command);
        } catch (const std::exception& error) {
            state_.workspace.notices.add({Severity::error, "That could not be done", error.what()});
        }
        light_chooser_.follow(state_);
    };
    light_chooser_.follow(state_);
    const Action* action = std::get_if<Action>(&command);
    if (action != nullptr && *action == Action::quit && !quit_waits_) {
        quit_waits_.emplace();
        return navigator_.then([this, now] {
            if (quit_waits_) now();
        });
    }
    const bool moves_to_view = std::holds_alternative<LookFrom>(command) || std::holds_alternative<GlideTo>(command) ||
                               std::holds_alternative<FrameBounds>(command);
    if (action != nullptr ? must_follow_gestures(*action) : moves_to_view) return navigator_.then(now);
    now();
}

/// Whether the action must queue behind the gestures that are waiting for a pick from the device.
bool Dispatcher::must_follow_gestures(Action action) {
    switch (action) {
        case Action::frame_scene:
        case Action::frame_selection:
        case Action::toggle_projection:
        case Action::return_to_start:
        case Action::view_back:
        case Action::view_forward:
        case Action::stop_glide:
        case Action::toggle_walking:
        case Action::walk_inside:
        case Action::copy_command:
        case Action::save:
        case Action::save_everything: return true;
        case Action::undo:
        case Action::redo: return navigator_.has_pending_edit();
        default: return false;
    }
}

void Dispatcher::execute(Action action) {
    switch (action) {
        case Action::undo: return undo(state_);
        case Action::redo: return redo(state_);
        case Action::frame_scene: return frame_scene(state_);
        case Action::frame_selection: return frame_selection(state_);
        case Action::toggle_projection: return toggle_projection(state_);
        case Action::cancel_saving: return job_.cancel();
        case Action::copy_picture:
            if (state_.status.frame.size.area() == 0) fail("There is no picture yet.");
            copy_picture(state_.picture, snapshot_());
            state_.workspace.message = "Copied the picture";
            return;
        case Action::return_to_start: return glide_to(state_, {state_.start_camera});
        case Action::view_back: return glide_through_history(state_, -1);
        case Action::view_forward: return glide_through_history(state_, 1);
        case Action::stop_glide: return stop_glide(state_);
        case Action::toggle_walking: return navigator_.walk().toggle();
        case Action::walk_inside: return navigator_.walk().go_inside();
        case Action::toggle_mode: return toggle_mode(state_);
        case Action::toggle_playing: return player_.toggle();
        case Action::toggle_split: return toggle_split(state_);
        case Action::audit: submit(); return auditor_.start();
        case Action::stop_audit: return auditor_.stop();
        case Action::choose_file: return choose_file(false);
        case Action::choose_kernel: return choose_file(true);
        case Action::new_kernel: open_new_kernel(state_); return edit_kernel();
        case Action::edit_kernel: return edit_kernel();
        case Action::close_kernel: return close_kernel(state_);
        case Action::cancel_loading: return loader_.cancel();
        case Action::save: return save_open_scene(state_, SaveScope::edits);
        case Action::save_everything: return save_open_scene(state_, SaveScope::everything);
        case Action::copy_command: {
            const std::string line = command_for(state_);
            DesktopWindow::set_clipboard(line);
            state_.workspace.message = "Copied: " + line;
            return;
        }
        case Action::export_csv: return export_trials(state_, TrialFormat::csv);
        case Action::export_json: return export_trials(state_, TrialFormat::json);
        case Action::quit: quit_waits_.reset(); return ask_to_quit(state_);
    }
}

void Dispatcher::execute(const FrameBounds& frame) {
    frame_bounds(state_, frame.bounds);
}

void Dispatcher::execute(const LookFrom& look) {
    look_from(state_, look.side, look.frames_selection);
}

void Dispatcher::execute(const GlideTo& glide) {
    glide_to(state_, {glide.camera});
}

void Dispatcher::execute(const OpenManual& open) {
    manual_.emplace(manual_page(open.page), platform::text_file_openers(), wake_);
}

void Dispatcher::execute(const PictureForm& form) {
    submit();
    save_picture(state_, job_, form, request());
}

void Dispatcher::execute(const SetUpAxis& axis) {
    set_up_axis(state_, axis.zenith);
    state_.workspace.sun.up_is_known = true;
}

void Dispatcher::execute(const OpenFile& open) {
    state_.workspace.prompt.reset();
    const fs::path file = (folder() / expand_home(open.file)).lexically_normal();
    if (lower_extension(file) == ".epw") return open_weather(state_, file);
    if (is_kernel_file(file)) return open_kernel(state_, file);
    loader_.open(file);
}

/// A model is often dropped together with its materials and textures, and a kernel with its headers.
void Dispatcher::execute(const OpenDropped& dropped) {
    const std::vector<fs::path>& files = dropped.files;
    const std::vector<std::string> known = scene_extensions();
    const auto model = std::find_if(files.begin(), files.end(), [&](const fs::path& file) {
        return std::count(known.begin(), known.end(), lower_extension(file)) > 0;
    });
    const auto kernel = std::find_if(files.begin(), files.end(), is_kernel_file);
    if (model == files.end()) return execute(OpenFile{kernel != files.end() ? *kernel : files.at(0)});
    state_.workspace.prompt.reset();
    loader_.open((folder() / expand_home(*model)).lexically_normal(), kernel != files.end() ? *kernel : fs::path());
}

void Dispatcher::execute(const OpenExample& open) {
    open_example(state_, *open.example);
}

void Dispatcher::execute(const RunStudy& study) {
    submit();
    run_study(state_, job_, study.file.empty() ? study.file : (folder() / expand_home(study.file)).lexically_normal());
}

void Dispatcher::execute(const Answer& answer) {
    const std::optional<Question> question = std::exchange(state_.files.question, {});
    if (question && question->answers.at(answer.index).action) question->answers[answer.index].action();
}

void Dispatcher::execute(const DeviceChoice& choice) {
    state_.workspace.next_device = choice;
    ++switches_;
    submit();
    renderer_.post([choice](LiveView& view) { view.switch_to(choice); });
}

void Dispatcher::execute(TuningRequest tuning_request) {
    TuningTab& tab = state_.workspace.tuning;
    tab.pointed_trial.reset();
    if (tuning_request == TuningRequest::sweep || tuning_request == TuningRequest::auto_tune) tab.map_shown = true;
    submit();
    renderer_.post([tuning_request, config = SweepConfig{.extra_shapes = tab.extra_shapes, .kernel = tab.kernel}](
                       LiveView& view) { view.tune(tuning_request, config); });
}

}  // namespace gnomon
