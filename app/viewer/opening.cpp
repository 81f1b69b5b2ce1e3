#include "app/viewer/opening.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "app/ui/state/ui.h"
#include "app/viewer/saving.h"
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
    state.status.probe = std::make_shared<ProbeResult>();
    state.status.blockers.clear();
    ++state.files.opened;
}

}  // namespace

Settings settings_for_opened(const ViewerState& state, const Scene& scene) {
    const Settings& before = state.editor.settings();
    Settings settings = settings_for(scene, state.aspect());
    settings.launch = before.launch;
    if (!scene.presentation) {
        settings.samples = before.samples;
        settings.look.tone_map = before.look.tone_map;
    }
    settings.look.denoise = before.look.denoise;
    settings.look.auto_exposure = !scene.exposure;
    settings.transport = scene.transport.value_or(before.transport);
    return settings;
}

void show_scene(ViewerState& state, Document document, Scene as_read) {
    state.editor.open(std::move(document), std::move(as_read));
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
    workspace.sun = {.weather_file =
                         state.editor.settings().study.weather ? state.editor.settings().study.weather->file : ""};
    follow_new_scene(state);
}

void show_reloaded(ViewerState& state, Scene scene) {
    std::vector<uint32_t> without = state.editor.settings().study.without;
    std::vector<uint32_t>& on = state.workspace.sun.grid.on;
    if (!without.empty() || !on.empty()) {
        const Renumbering numbers(state.editor.scene(), scene);
        for (std::vector<uint32_t>* objects : {&without, &on}) {
            std::erase_if(*objects, [&](uint32_t object) { return !numbers.objects.at(object); });
            for (uint32_t& object : *objects) object = *numbers.objects[object];
            std::sort(objects->begin(), objects->end());
        }
    }
    const std::vector<std::string> conflicts = state.editor.reload(std::move(scene));
    state.editor.adjust([&](Settings& settings) { settings.study.without = without; });
    state.workspace.message = "Reloaded " + scene_name(state.editor.scene());
    follow_new_scene(state);
    if (conflicts.empty()) return;
    const size_t named = std::min<size_t>(conflicts.size(), 5);
    state.workspace.notices.add(
        {Severity::warning, "Changed both here and on disk",
         fmt::format("Your changes to {}{} stay. Saving will ask first.",
                     fmt::join(std::span(conflicts).first(named), ", "), named < conflicts.size() ? " and more" : "")});
}

void show_environment(ViewerState& state, std::shared_ptr<const EnvironmentMap> map) {
    state.workspace.message = "The sky is now " + map->file.filename().string();
    const float intensity = std::exp2(-state.editor.settings().look.exposure);
    state.editor.apply(
        {.environment = Environment{.kind = EnvironmentKind::map, .intensity = intensity, .map = std::move(map)}});
}

}  // namespace gnomon
