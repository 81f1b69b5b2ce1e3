#include "app/viewer/saving.h"

#include "app/desktop/recent_files.h"
#include "app/viewer/copy_command.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

using Deed = std::function<void()>;

/// `go_on` follows only if the writing succeeds.
Deed writing(ViewerState& state, const fs::path& file, const Deed& write, const Deed& go_on = {}) {
    return [&state, file, write, go_on] {
        try {
            write();
            state.workspace.message = fmt::format("Saved {}", file.string());
            if (go_on) go_on();
        } catch (const std::exception& error) {
            state.workspace.notices.add({Severity::error, "Nothing was saved", error.what()});
        }
    };
}

void write_scene(ViewerState& state, const fs::path& file) {
    Editor& editor = state.editor;
    std::error_code unknown;
    const bool is_merged = fs::equivalent(file, editor.scene().file, unknown) && editor.stored().has_changed_on_disk();
    // The file is to give the picture that is seen.
    if (const float adaptation = state.status.frame.adaptation; adaptation != 0 && editor.settings().look.auto_exposure)
        editor.apply({.exposure = editor.settings().look.exposure + adaptation, .auto_exposure = false});
    editor.save(file, state.aspect());
    ++state.files.saved;
    state.files.was_merged = is_merged;
    state.files.recent = note_recent_file(file);
}

void save_then(ViewerState& state, const Deed& go_on) {
    state.files.question.reset();
    std::string& path = state.workspace.scene_path;
    if (path.empty()) path = default_scene_path(state.editor.scene());
    // Under any other name it could not be opened again, and might take a model's place.
    if (lower_extension(path) != ".toml") path += ".toml";
    const fs::path file = expand_home(path);
    const Deed write = writing(
        state, file, [&state, file] { write_scene(state, file); }, go_on);
    if (std::error_code unknown; !fs::equivalent(file, state.editor.scene().file, unknown))
        return write_or_ask(state, file, write);
    if (!state.editor.stored().has_changed_on_disk()) return write();
    state.files.question = {
        "The file has changed on disk",
        fmt::format("Your changes would go into {} as it is now. Where both changed the same thing, yours would win.",
                    file.filename().string()),
        {{"Cancel", "Write nothing (Esc)."}, {"Save into it", "The rest of the file stays as it is now.", write}}};
}

}  // namespace

void write_or_ask(ViewerState& state, const fs::path& file, const Deed& write) {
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

void save_open_scene(ViewerState& state) {
    save_then(state, {});
}

void ask_before_losing_edits(ViewerState& state, const Deed& go_on) {
    if (!state.editor.stored().has_unsaved_edits(state.editor.document())) return go_on();
    state.files.question = {"Save your changes?",
                            fmt::format("They would go to {}.", state.workspace.scene_path),
                            {{"Cancel", "Keep the open scene (Esc)."},
                             {"Discard", "Go on, and lose them.", go_on},
                             {"Save", "Save them, and go on.", [&state, go_on] { save_then(state, go_on); }}}};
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
    write_or_ask(state, file, writing(state, file, [file, text] { write_file(file, text); }));
}

std::string command_for(ViewerState& state) {
    const Editor& editor = state.editor;
    Settings settings = editor.posed_settings();
    settings.launch = state.status.launch;
    settings.look.exposure += state.status.frame.adaptation;
    const RenderCommand command = render_command(editor.scene(), settings, state.picture);
    if (command.needs_saved_scene || !editor.stored().unsaved_edits(editor.document()).materials.empty()) {
        state.workspace.notices.add(
            {Severity::warning, "The command leaves something out",
             "Options cannot say all that was edited here. Save the scene, then copy it again."});
    }
    return command.line;
}

}  // namespace gnomon
