#include "app/viewer/opening.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/ui/state/ui.h"
#include "app/viewer/glide.h"
#include "app/viewer/kernel_files.h"
#include "app/viewer/saving.h"
#include "engine/scene/file_settings.h"
#include "engine/study/weather.h"

namespace gnomon {
namespace {

void follow_new_scene(ViewerState& state) {
    const Scene& scene = state.editor.scene();
    for (auto warning = scene.warnings.rbegin(); warning != scene.warnings.rend(); ++warning) {
        // The Scene tab lists them all.
        if (std::count(scene.repairs.begin(), scene.repairs.end(), *warning) == 0)
            state.workspace.notices.add({Severity::warning, scene_name(scene), *warning});
    }
    state.workspace.triangles = placed_triangles(*scene.geometry);
    state.workspace.has_timeline = !scene.geometry->clips.empty();
    // These go by the numbers of the objects.
    state.workspace.selection.clear();
    state.workspace.outline = {};
    state.workspace.audit = {};
    state.status.probe = std::make_shared<ProbeResult>();
    state.status.blockers.clear();
    ++state.files.opened;
}

}  // namespace

Document document_for_opened(const ViewerState& state, const Scene& scene) {
    const Settings& before = state.editor.settings();
    Document document(scene, settings_for(scene, state.aspect()));
    Settings settings = document.settings();
    settings.launch.ignores_tuning = before.launch.ignores_tuning;
    settings.launch.traversal = before.launch.traversal;
    // A scene file's launches are meant for that scene alone.
    if (!scene.stated->has_table("launch") && !state.editor.scene().stated->has_table("launch"))
        settings.launch = before.launch;
    settings.look.denoise = before.look.denoise;
    if (!scene.stated->has_table("picture")) {
        settings.samples = before.samples;
        settings.look.tone_map = before.look.tone_map;
    }
    if (!scene.stated->has_table("render")) settings.transport = before.transport;
    if (settings.kernel.file.empty() && !before.kernel.file.empty()) {
        settings.kernel = before.kernel;
        if (is_users(before.view)) settings.view = before.view;
    }
    document.override_with(scene, std::move(settings));
    return document;
}

void show_scene(ViewerState& state, Document document) {
    state.editor.open(std::move(document));
    ++state.files.documents;
    state.files.keeps_file_camera = false;
    state.start_camera = state.editor.settings().camera;
    state.files.question.reset();
    Workspace& workspace = state.workspace;
    workspace.notices.dismiss_all();
    workspace.scene_path = default_scene_path(state.editor.scene());
    workspace.probe.pin.reset();
    workspace.is_playing = false;
    workspace.returns_to_perspective = false;
    workspace.tape.reset();
    workspace.picture_form.reset();
    workspace.object_filter.clear();
    workspace.aim_distances.clear();
    workspace.sun = {};
    workspace.offers_walk = false;
    state.opened_bounds = state.editor.bounds();
    forget_views(state);
    follow_new_scene(state);
}

void show_reloaded(ViewerState& state, Scene scene) {
    Editor& editor = state.editor;
    const std::filesystem::path kernel = editor.settings().kernel.file;
    const Merge merge = editor.reload(std::move(scene), state.aspect());
    follow_kernel_file(state, kernel);
    state.workspace.message = "Reloaded " + scene_name(editor.scene());
    if (merge.has_new_camera_pose()) {
        state.start_camera = editor.document().layers().file->settings.camera;
        if (state.start_camera.eye != editor.settings().camera.eye)
            state.workspace.message += ". Home goes to its new camera";
    }
    follow_new_scene(state);
    if (merge.new_conflicts().empty()) return;
    state.workspace.notices.add(
        {Severity::warning, "Changed both here and on disk",
         fmt::format("Your changes to {} stay. Saving will ask first.", conflicts_text(state))});
}

void show_environment(ViewerState& state, std::shared_ptr<const EnvironmentMap> map) {
    state.workspace.message = "The sky is now " + map->file.filename().string();
    const float intensity = std::exp2(-state.editor.settings().look.exposure);
    state.editor.change([&](Settings& settings) {
        settings.lighting.environment = {.kind = EnvironmentKind::map, .intensity = intensity, .map = std::move(map)};
    });
}

}  // namespace gnomon
