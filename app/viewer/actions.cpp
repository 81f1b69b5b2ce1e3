#include "app/viewer/actions.h"

#include <algorithm>

#include "app/viewport/camera_controls.h"
#include "engine/scene/measures.h"

namespace gnomon {
namespace {

std::string subject_of(const Edit& edit) {
    if (edit.zenith) return "the up axis";
    if (!edit.objects.empty()) return edit.objects.size() == 1 ? edit.objects.begin()->second.name : "the objects";
    if (!edit.materials.empty()) return "the material " + edit.materials.begin()->second.name;
    if (edit.lights || !edit.light_changes.empty()) return "the lights";
    if (edit.environment) return "the sky";
    if (edit.ground) return "the ground";
    if (edit.exposure) return "the exposure";
    return edit.lens ? "the lens" : "the path settings";
}

void follow_step(ViewerState& state, const Edit& edit, std::string_view verb) {
    state.workspace.message =
        edit.empty() ? fmt::format("Nothing to {}", verb)
                     : fmt::format("{} the change to {}", verb == "undo" ? "Undid" : "Redid", subject_of(edit));
    if (edit.zenith) state.start_camera = state.editor.settings().camera;
}

}  // namespace

void ViewerState::set_camera(const Camera& camera) {
    if (is_usable(camera)) editor.adjust([&](Settings& settings) { settings.camera = camera; });
}

void frame_bounds(ViewerState& state, const Bounds& bounds) {
    if (state.picture.area() > 0) state.set_camera(framed(state.editor.settings().camera, bounds, state.aspect()));
}

void frame_scene(ViewerState& state) {
    const Scene& scene = state.editor.scene();
    frame_bounds(state, scene.playhead ? bounds_in(scene, Pose(scene)) : state.editor.bounds());
}

void undo(ViewerState& state) {
    follow_step(state, state.editor.undo(), "undo");
}

void redo(ViewerState& state) {
    follow_step(state, state.editor.redo(), "redo");
}

void toggle_mode(ViewerState& state) {
    state.editor.adjust([&](Settings& settings) {
        settings.transport.mode = settings.transport.mode == Mode::path ? Mode::direct : Mode::path;
        if (settings.compare != View::shaded) settings.view = View::shaded;
        state.workspace.message = settings.transport.mode == Mode::path ? "Path tracing" : "Direct light";
    });
}

void toggle_split(ViewerState& state) {
    state.editor.adjust([](Settings& settings) {
        const View other = settings.view == View::shaded ? View::reason : View::shaded;
        settings.compare = settings.compare ? std::nullopt : std::optional(other);
    });
}

void set_up_axis(ViewerState& state, const dvec3& zenith) {
    const Editor& editor = state.editor;
    const Lighting& lighting = editor.settings().lighting;
    const Axes from = world_axes(lighting.zenith);
    const Axes to = world_axes(zenith);
    const auto turn = [&](const dvec3& v) {
        return glm::dot(v, from.right) * to.right + glm::dot(v, from.up) * to.up +
               glm::dot(v, from.forward) * to.forward;
    };
    const dvec3 middle = editor.bounds().empty() ? dvec3(0) : editor.bounds().center();
    const std::vector<Light> own = editor.scene().lights.value_or(std::vector<Light>());
    std::vector<Light> lights = lighting.lights;
    for (Light& light : lights) {
        // The file's lights belong to the model, and stay where it has them.
        if (std::count(own.begin(), own.end(), light) > 0) continue;
        light.direction = turn(light.direction);
        light.position = middle + turn(light.position - middle);
    }
    std::optional<Ground> ground = lighting.ground;
    if (ground) ground->height = ground_under(editor.bounds(), zenith).height;
    Camera camera = editor.settings().camera;
    camera.eye = camera.target + turn(camera.eye - camera.target);
    camera.up = zenith;
    state.editor.apply({.lights = lights, .ground = std::make_optional(ground), .zenith = zenith, .camera = camera});
    frame_bounds(state, editor.bounds());
    state.start_camera = editor.settings().camera;
}

void choose_blocked_light(ViewerState& state) {
    const Settings& settings = state.editor.settings();
    const ProbeResult& probe = *state.status.probe;
    if (settings.view != View::shaded || settings.compare || settings.light_inset) return;
    if (probe.blocker(settings.light) != nullptr) return;
    if (!probe.found) return;
    for (const ProbedLight& light : probe.found->lights) {
        if (probe.blocker(light.index) != nullptr)
            return state.editor.adjust([&](Settings& changed) { changed.light = light.index; });
    }
}

}  // namespace gnomon
