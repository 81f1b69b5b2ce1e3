#include "app/window/saving.h"

#include "app/commands/copy_command.h"
#include "app/window/recent_files.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

using Action = std::function<void(WindowState&)>;

/// `go_on` follows only if the writing succeeds.
Action writing(const fs::path& file, const Action& write, const Action& go_on = {}) {
    return [=](WindowState& state) {
        try {
            write(state);
            state.message = fmt::format("Saved {}", file.string());
            if (go_on) go_on(state);
        } catch (const std::exception& error) {
            state.notices.add({Severity::error, "Nothing was saved", error.what()});
        }
    };
}

void write_or_ask(WindowState& state, const fs::path& file, const Action& write) {
    if (std::error_code unknown; !fs::is_regular_file(file, unknown)) return write(state);
    state.question = {"Replace this file?",
                      file.string(),
                      {{"Keep it", "Write nothing (Esc)."}, {"Replace", "What it holds now is lost.", write}}};
}

void write_scene(WindowState& state, const fs::path& file) {
    std::error_code unknown;
    const bool is_merged = fs::equivalent(file, state.scene.file, unknown) && state.stored.has_changed_on_disk();
    state.stored.save(file, state,
                      state.picture.area() > 0 ? static_cast<double>(state.picture.width) / state.picture.height : 1);
    state.is_unsaved = false;
    // Or else the file is read again, for what else has changed in it.
    state.files.was_saved = !is_merged;
    state.files.recent = note_recent_file(file);
}

void save_then(WindowState& state, const Action& go_on) {
    state.question.reset();
    if (state.scene_path.empty()) state.scene_path = default_scene_path(state.scene);
    // Under any other name it could not be opened again, and might take a model's place.
    if (lower_extension(state.scene_path) != ".toml") state.scene_path += ".toml";
    const fs::path file = expand_home(state.scene_path);
    const Action write = writing(
        file, [file](WindowState& now) { write_scene(now, file); }, go_on);
    if (std::error_code unknown; !fs::equivalent(file, state.scene.file, unknown))
        return write_or_ask(state, file, write);
    if (!state.stored.has_changed_on_disk()) return write(state);
    state.question = {
        "The file has changed on disk",
        fmt::format("Your changes would go into {} as it is now. Where both changed the same thing, yours would win.",
                    file.filename().string()),
        {{"Cancel", "Write nothing (Esc)."}, {"Save into it", "The rest of the file stays as it is now.", write}}};
}

}  // namespace

std::string default_scene_path(const Scene& scene) {
    if (scene.file.empty()) return "scene.toml";
    return (lower_extension(scene.file) == ".toml" ? scene.file : fs::path(scene.file).replace_extension(".toml"))
        .string();
}

void save_open_scene(WindowState& state) {
    save_then(state, {});
}

void ask_before_losing_edits(WindowState& state, const Action& go_on) {
    if (!state.stored.has_unsaved_edits(state)) return go_on(state);
    state.question = {"Save your changes?",
                      fmt::format("They would go to {}.", state.scene_path),
                      {{"Cancel", "Keep the open scene (Esc)."},
                       {"Discard", "Go on, and lose them.", go_on},
                       {"Save", "Save them, and go on.", [go_on](WindowState& now) { save_then(now, go_on); }}}};
}

void ask_to_quit(WindowState& state) {
    ask_before_losing_edits(state, [](WindowState& now) { now.quit = true; });
}

void export_trials(WindowState& state, TrialFormat format) {
    const bool is_csv = format == TrialFormat::csv;
    fs::path file =
        expand_home(state.tuning.export_name.empty() ? TuningState().export_name : state.tuning.export_name);
    if (lower_extension(file) == ".csv" || lower_extension(file) == ".json") file.replace_extension();
    file += is_csv ? ".csv" : ".json";
    const SweepResults& results = state.tuning.results;
    const std::string text = (is_csv ? trials_as_csv : trials_as_json)(
        results.trials, state.devices.at(state.status.choice.device), results.size);
    write_or_ask(state, file, writing(file, [file, text](WindowState&) { write_file(file, text); }));
}

std::string command_for(WindowState& state) {
    Settings settings = state.settings;
    settings.highlight.reset();
    settings.launch = state.status.launch;
    const RenderCommand command = render_command(state.scene, settings, state.picture);
    if (command.needs_saved_scene || !state.stored.unsaved_edits(state).materials.empty()) {
        state.notices.add({Severity::warning, "The command leaves something out",
                           "Options cannot say all that was edited here. Save the scene, then copy it again."});
    }
    return command.line;
}

}  // namespace gnomon
