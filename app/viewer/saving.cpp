#include "app/viewer/saving.h"

#include <fmt/ranges.h>

#include "app/desktop/recent_files.h"
#include "app/viewer/copy_command.h"
#include "engine/render/tuning/trial_export.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

using Callback = std::function<void()>;

/// `write` returns what the status bar is to say after the file's name. `go_on` follows only if it succeeds.
Callback writing(ViewerState& state, const fs::path& file, const std::function<std::string_view()>& write,
                 const Callback& go_on = {}) {
    return [&state, file, write, go_on] {
        try {
            const std::string_view remark = write();
            state.workspace.message = fmt::format("Saved {}{}", file.string(), remark);
            if (go_on) go_on();
        } catch (const std::exception& error) {
            state.workspace.notices.add({Severity::error, "Nothing was saved", error.what()});
        }
    };
}

Callback writing_scene(ViewerState& state, const fs::path& file, SaveScope scope, const Callback& go_on) {
    const auto write = [&state, file, scope]() -> std::string_view {
        Editor& editor = state.editor;
        // A file with an exposure no longer adapts, so it gets the exposure that is seen.
        const float adaptation = state.status.frame.adaptation;
        if (adaptation != 0 && editor.settings().look.auto_exposure && editor.document().would_fix_exposure(scope)) {
            editor.change([&](Settings& settings) {
                settings.look.exposure += adaptation;
                settings.look.auto_exposure = false;
            });
        }
        editor.save(file, scope);
        ++state.files.saved;
        state.files.recent = note_recent_file(file);
        if (scope == SaveScope::edits_but_camera) return " with its own camera. Ctrl+Shift+S saves this view";
        return editor.document().layers().options.empty() ? "" : " without this run's options. Ctrl+Shift+S adds them";
    };
    return writing(state, file, write, go_on);
}

void save_own_file(ViewerState& state, const fs::path& file, SaveScope scope, const Callback& go_on);

/// An answer to a question about saving. If the file was read again while the question was open, saving starts over.
Callback answer(ViewerState& state, const fs::path& file, SaveScope scope, const Callback& go_on,
                const Callback& next) {
    return [=, &state, asked_at = state.files.opened] {
        state.files.opened == asked_at ? next() : save_own_file(state, file, scope, go_on);
    };
}

/// The last question, once the file is known to hold what was read.
void save_or_ask_about_camera(ViewerState& state, const fs::path& file, SaveScope scope, const Callback& go_on) {
    const Callback with_view = writing_scene(state, file, scope, go_on);
    if (scope == SaveScope::everything || !state.editor.document().would_replace_typed_camera()) return with_view();
    const Callback without_view = [&state, write = writing_scene(state, file, SaveScope::edits_but_camera, go_on)] {
        state.files.keeps_file_camera = true;
        write();
    };
    if (state.files.keeps_file_camera) return without_view();
    state.files.question = {
        "Replace the file's camera?",
        fmt::format("{} has a camera that was typed in, and you have moved away from it.", file.filename().string()),
        {{"Cancel", "Write nothing (Esc)."},
         {"Save this view", "The camera in the file is lost.", answer(state, file, scope, go_on, with_view)},
         {"Keep its camera", "Save all else, now and until another file is opened.",
          answer(state, file, scope, go_on, without_view)}}};
}

void save_own_file(ViewerState& state, const fs::path& file, SaveScope scope, const Callback& go_on) {
    const Document& document = state.editor.document();
    const Callback save = [&state, file, scope, go_on] { save_or_ask_about_camera(state, file, scope, go_on); };
    const std::string name = file.filename().string();
    if (document.has_changed_on_disk()) {
        const Callback reload = [&state, file, scope, go_on] {
            state.files.after_reload = [&state, file, scope, go_on] { save_own_file(state, file, scope, go_on); };
        };
        state.files.question = {"The file has changed on disk",
                                fmt::format("Your changes would go into {} as it is now.", name),
                                {{"Cancel", "Write nothing (Esc)."},
                                 {"Save into it", "It is read again, and the rest of it stays.", reload}}};
    } else if (!document.conflicts().empty()) {
        state.files.question = {
            "Changed both here and on disk",
            fmt::format("Your changes to {} would replace those in {}.", conflicts_text(state), name),
            {{"Cancel", "Write nothing (Esc)."},
             {"Save into it", "The rest of the file stays as it is now.", answer(state, file, scope, go_on, save)}}};
    } else if (scope == SaveScope::everything && !document.layers().options.empty()) {
        state.files.question = {
            "Save this run's options too?",
            fmt::format("What they have replaced or left out, such as lights, would be lost from {}.", name),
            {{"Cancel", "Write nothing (Esc)."},
             {"Save them", "The file will give the picture that you see.", answer(state, file, scope, go_on, save)}}};
    } else {
        save();
    }
}

void save_then(ViewerState& state, SaveScope scope, const Callback& go_on) {
    state.files.question.reset();
    std::string& path = state.workspace.scene_path;
    if (path.empty()) path = default_scene_path(state.editor.scene());
    // Under any other name it could not be opened again, and might take a model's place.
    if (lower_extension(path) != ".toml") path += ".toml";
    const fs::path file = expand_home(path);
    if (std::error_code unknown; fs::equivalent(file, state.editor.scene().file, unknown))
        return save_own_file(state, file, scope, go_on);
    write_or_ask(state, file, writing_scene(state, file, scope, go_on));
}

}  // namespace

void write_or_ask(ViewerState& state, const fs::path& file, const Callback& write) {
    if (std::error_code unknown; !fs::is_regular_file(file, unknown)) return write();
    state.files.question = {"Replace this file?",
                            file.string(),
                            {{"Keep it", "Write nothing (Esc)."}, {"Replace", "What it holds now is lost.", write}}};
}

std::string default_scene_path(const Scene& scene) {
    if (scene.file.empty()) return "scene.toml";
    return (lower_extension(scene.file) == ".toml" ? scene.file : fs::path(scene.file).replace_extension(".toml"))
        .string();
}

void save_open_scene(ViewerState& state, SaveScope scope) {
    save_then(state, scope, {});
}

std::string conflicts_text(const ViewerState& state) {
    const std::vector<std::string> conflicts = state.editor.document().conflicts();
    const size_t named = std::min<size_t>(conflicts.size(), 5);
    return fmt::format("{}{}", fmt::join(std::span(conflicts).first(named), ", "),
                       named < conflicts.size() ? " and more" : "");
}

void ask_before_losing_edits(ViewerState& state, const Callback& go_on) {
    if (!state.editor.is_unsaved()) return go_on();
    state.files.question = {
        "Save your changes?",
        fmt::format("They would go to {}.", state.workspace.scene_path),
        {{"Cancel", "Keep the open scene (Esc)."},
         {"Discard", "Go on, and lose them.", go_on},
         {"Save", "Save them, and go on.", [&state, go_on] { save_then(state, SaveScope::edits, go_on); }}}};
}

void ask_to_quit(ViewerState& state) {
    ask_before_losing_edits(state, [&state] { state.quit = true; });
}

void export_trials(ViewerState& state, TrialFormat format) {
    const bool is_csv = format == TrialFormat::csv;
    const std::string& name = state.workspace.tuning.export_name;
    fs::path file = expand_home(name.empty() ? TuningTab().export_name : name);
    if (lower_extension(file) == ".csv" || lower_extension(file) == ".json") file.replace_extension();
    file += is_csv ? ".csv" : ".json";
    const SweepResults& results = *state.status.sweep;
    const std::string text = (is_csv ? trials_as_csv : trials_as_json)(
        results.trials, state.devices.at(state.status.choice.device), results.size);
    write_or_ask(state, file, writing(state, file, [file, text] {
                     write_file(file, text);
                     return "";
                 }));
}

std::string command_for(ViewerState& state) {
    const Editor& editor = state.editor;
    Settings settings = editor.posed_settings();
    settings.launch = state.status.launch;
    settings.look.exposure += state.status.frame.adaptation;
    const RenderCommand command =
        render_command(editor.scene(), settings, state.picture, {state.files.kernel_folder, state.macros});
    const Layer& edits = editor.document().layers().edits;
    const bool has_edited_material = edits.lower_bound({{OwnerKind::material}}) != edits.end();
    if (command.needs_saved_scene || has_edited_material) {
        state.workspace.notices.add(
            {Severity::warning, "The command leaves something out",
             "Options cannot say all that was edited here. Save the scene, then copy it again."});
    }
    return command.line;
}

}  // namespace gnomon
