#include "app/window/saving.h"

#include <utility>

#include "app/commands/copy_command.h"
#include "app/window/recent_files.h"
#include "engine/formats/save.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

void carry_out(WindowState& state, const PendingWrite& pending) {
    try {
        pending.write(state);
        state.message = fmt::format("Saved {}", pending.file.string());
    } catch (const std::exception& error) {
        state.notices.add({Severity::error, "Nothing was saved", error.what()});
    }
}

void write_or_ask(WindowState& state, PendingWrite pending, const fs::path& own_file = {}) {
    state.pending_write.reset();
    std::error_code unknown;
    if (fs::is_regular_file(pending.file, unknown) && !fs::equivalent(pending.file, own_file, unknown)) {
        state.pending_write = std::move(pending);
    } else {
        carry_out(state, pending);
    }
}

void write_scene(WindowState& state, const fs::path& file) {
    const Settings& settings = state.settings;
    Scene scene = state.scene;
    scene.camera = settings.camera;
    scene.lights = settings.lighting.lights;
    scene.environment = settings.lighting.environment;
    scene.ground = settings.lighting.ground;
    scene.zenith = settings.lighting.zenith;
    scene.exposure = settings.look.exposure;
    scene.transport = settings.transport;
    scene.presentation =
        Presentation{std::string(info_of(settings.view).name), settings.look.tone_map, settings.samples};
    save_scene(file, scene);
    scene.file = file;
    state.scene = std::move(scene);
    state.files.was_saved = true;
    state.has_unsaved_materials = false;
    state.files.recent = note_recent_file(file);
}

}  // namespace

std::string default_scene_path(const Scene& scene) {
    if (scene.file.empty()) return "scene.toml";
    return (lower_extension(scene.file) == ".toml" ? scene.file : fs::path(scene.file).replace_extension(".toml"))
        .string();
}

void save_open_scene(WindowState& state) {
    if (state.scene_path.empty()) state.scene_path = default_scene_path(state.scene);
    // Under any other name it could not be opened again, and might take a model's place.
    if (lower_extension(state.scene_path) != ".toml") state.scene_path += ".toml";
    const fs::path file = expand_home(state.scene_path);
    write_or_ask(state, {file, [file](WindowState& now) { write_scene(now, file); }}, state.scene.file);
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
    write_or_ask(state, {file, [file, text](WindowState&) { write_file(file, text); }});
}

void confirm_write(WindowState& state) {
    if (const std::optional<PendingWrite> pending = std::exchange(state.pending_write, {})) carry_out(state, *pending);
}

std::string command_for(WindowState& state) {
    Settings settings = state.settings;
    settings.highlight.reset();
    settings.launch = state.status.launch;
    const RenderCommand command = render_command(state.scene, settings, state.picture);
    if (command.needs_saved_scene || state.has_unsaved_materials) {
        state.notices.add({Severity::warning, "The command leaves something out",
                           "Options cannot say all that was edited here. Save the scene, then copy it again."});
    }
    return command.line;
}

}  // namespace gnomon
