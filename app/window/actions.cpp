#include "app/window/actions.h"

#include <algorithm>

#include "app/window/camera_controls.h"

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

void follow_step(WindowState& state, const Edit& edit, std::string_view verb) {
    state.message = edit.empty()
                        ? fmt::format("Nothing to {}", verb)
                        : fmt::format("{} the change to {}", verb == "undo" ? "Undid" : "Redid", subject_of(edit));
    state.is_unsaved = state.stored.has_unsaved_edits(state);
    if (edit.zenith) state.start_camera = state.settings.camera;
    if (!edit.changes_scene()) return;
    state.bounds = bounds_of(state.scene);
    ++state.scene_edits;
}

}  // namespace

void frame_bounds(WindowState& state, const Bounds& bounds) {
    if (state.picture.area() == 0) return;
    const double aspect = static_cast<double>(state.picture.width) / state.picture.height;
    const Camera camera = framed(state.settings.camera, bounds, aspect);
    if (is_usable(camera)) state.settings.camera = camera;
}

void frame_scene(WindowState& state) {
    frame_bounds(state, state.bounds);
}

void return_to_start(WindowState& state) {
    state.settings.camera = state.start_camera;
}

void toggle_mode(WindowState& state) {
    Settings& settings = state.settings;
    settings.transport.mode = settings.transport.mode == Mode::path ? Mode::direct : Mode::path;
    if (settings.compare != View::shaded) settings.view = View::shaded;
    state.message = settings.transport.mode == Mode::path ? "Path tracing" : "Direct light";
}

void edit_material(WindowState& state, uint32_t index, const Material& material) {
    if (state.scene.materials.at(index) == material) return;
    state.scene.materials[index] = material;
    state.scene.edited_materials.insert(index);
    ++state.scene_edits;
}

void note_edits(WindowState& state) {
    if (state.history.note(state)) state.is_unsaved = state.stored.has_unsaved_edits(state);
}

void undo(WindowState& state) {
    follow_step(state, state.history.undo(state), "undo");
}

void redo(WindowState& state) {
    follow_step(state, state.history.redo(state), "redo");
}

void toggle_split(WindowState& state) {
    Settings& settings = state.settings;
    if (settings.compare) {
        settings.compare.reset();
    } else {
        settings.compare = settings.view == View::shaded ? View::reason : View::shaded;
    }
}

bool camera_shows(const WindowState& state, const dvec2& point) {
    if (!(point.y >= 0 && point.y < state.picture.height)) return false;
    for (const Region& region : Regions(state.settings, state.picture, {static_cast<uint32_t>(point.y), 1})) {
        const Tile& pixels = region.pixels;
        if (point.x >= pixels.x && point.x < pixels.x + pixels.size.width) return region.view != View::light;
    }
    return false;
}

void pin_pixel(WindowState& state, const dvec2& point) {
    if (!camera_shows(state, point)) {
        state.message = "The light's view cannot be probed";
        return;
    }
    state.probe.pin = {state.settings.camera, state.picture, glm::uvec2(point)};
    state.tab = "Probe";
}

void move_object(WindowState& state, uint32_t object, const dvec3& offset) {
    state.scene.objects.at(object).offset = offset;
    state.bounds = bounds_of(state.scene);
    ++state.scene_edits;
}

void set_up_axis(WindowState& state, const dvec3& zenith) {
    Lighting& lighting = state.settings.lighting;
    const Axes from = world_axes(lighting.zenith);
    const Axes to = world_axes(zenith);
    const auto turn = [&](const dvec3& v) {
        return glm::dot(v, from.right) * to.right + glm::dot(v, from.up) * to.up +
               glm::dot(v, from.forward) * to.forward;
    };
    const dvec3 middle = state.bounds.empty() ? dvec3(0) : state.bounds.center();
    const std::vector<Light> own = state.scene.lights.value_or(std::vector<Light>());
    for (Light& light : lighting.lights) {
        // The file's lights belong to the model, and stay where it has them.
        if (std::count(own.begin(), own.end(), light) > 0) continue;
        light.direction = turn(light.direction);
        light.position = middle + turn(light.position - middle);
    }
    lighting.zenith = zenith;
    if (lighting.ground) lighting.ground->height = ground_under(state.bounds, zenith).height;
    Camera& camera = state.settings.camera;
    camera.eye = camera.target + turn(camera.eye - camera.target);
    camera.up = zenith;
    frame_scene(state);
    state.start_camera = camera;
}

void edit_object(WindowState& state, uint32_t object, bool hidden, bool casts_shadow) {
    Object& edited = state.scene.objects.at(object);
    edited.hidden = hidden;
    edited.casts_shadow = casts_shadow;
    state.bounds = bounds_of(state.scene);
    ++state.scene_edits;
}

}  // namespace gnomon
