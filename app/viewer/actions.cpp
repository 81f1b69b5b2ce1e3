#include "app/viewer/actions.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/glide.h"
#include "app/viewer/kernel_files.h"
#include "app/viewport/camera_controls.h"
#include "engine/scene/file_settings.h"
#include "engine/scene/measures.h"

namespace gnomon {
namespace {

void take_step(ViewerState& state, Edit (Editor::*step)(), std::string_view verb) {
    const std::filesystem::path kernel = state.editor.settings().kernel.file;
    const dvec3 zenith = state.editor.settings().lighting.zenith;
    const Edit edit = (state.editor.*step)();
    if (state.editor.settings().lighting.zenith != zenith) forget_views(state);
    follow_kernel_file(state, kernel);
    if (edit.empty()) {
        state.workspace.message = fmt::format("Nothing to {}", verb);
        return;
    }
    const FieldPath& first = edit.fields.front().path;
    const bool has_several_objects =
        first.owner.kind == OwnerKind::object && first.owner != edit.fields.back().path.owner;
    state.workspace.message =
        fmt::format("{} the change to {}", verb == "undo" ? "Undid" : "Redid",
                    has_several_objects ? "the objects" : state.editor.document().subject_of(first));
    if (field_of(first).undone_with == camera_pose) state.start_camera = state.editor.settings().camera;
}

/// Only the default sun does, and the lights that were added in the window. Files and options give theirs in the
/// model's coordinates, and a sun with a place follows the zenith by itself.
bool turns_with_up_axis(const Document& document, size_t light) {
    if (document.settings().lighting.lights[light].place) return false;
    const OwnerId owner{OwnerKind::light, document.content().light_ids[light]};
    if (document.layers().file->index_of(owner)) return !document.scene().stated->lights;
    return !document.layers().options.contains({owner});
}

/// Frames the selected objects, or all that are shown if there are none.
Camera framing(const ViewerState& state, const Camera& camera, const Selection& selection = {}) {
    if (state.picture.area() == 0) return camera;
    const Scene& scene = state.editor.scene();
    const std::vector<uint32_t> shown = selection.empty() ? shown_objects(scene) : std::vector<uint32_t>();
    return framed_closely(camera, scene, std::array{Pose(scene)},
                          selection.empty() ? std::span<const uint32_t>(shown) : selection.objects(), state.aspect());
}

void reframe(ViewerState& state, const Camera& camera) {
    glide_to(state, {.camera = camera, .returns_to_perspective = state.workspace.returns_to_perspective});
}

/// Moves an orthographic camera back until its near plane, which passes through the eye, clips nothing however the
/// camera orbits.
Camera clear_of(const Bounds& bounds, Camera camera) {
    const double distance = size_of(bounds) + glm::distance(camera.target, bounds.center());
    camera.eye = camera.target - distance * axes_of(camera).forward;
    return camera;
}

}  // namespace

void ViewerState::set_camera(const Camera& camera) {
    if (is_usable(camera)) editor.change([&](Settings& settings) { settings.camera = camera; });
}

std::optional<double> ViewerState::ground_height() const {
    const Lighting& lighting = editor.settings().lighting;
    if (lighting.ground) return lighting.ground->height;
    if (!editor.settings().floor || editor.bounds().empty()) return std::nullopt;
    return ground_under(editor.bounds(), lighting.zenith).height;
}

void frame_bounds(ViewerState& state, const Bounds& bounds) {
    if (state.picture.area() > 0) reframe(state, framed(state.editor.settings().camera, bounds, state.aspect()));
}

void frame_scene(ViewerState& state) {
    reframe(state, framing(state, state.editor.settings().camera));
}

void frame_selection(ViewerState& state) {
    reframe(state, framing(state, state.editor.settings().camera, state.workspace.selection));
}

void toggle_projection(ViewerState& state) {
    const Bounds& bounds = state.editor.bounds();
    const Camera camera = with_other_projection(state.editor.settings().camera);
    // From inside a building the near plane cuts a section through it, so there the eye stays where it is.
    const bool is_inside = glm::clamp(camera.eye, bounds.min, bounds.max) == camera.eye;
    state.set_camera(camera.is_orthographic() && !is_inside ? clear_of(bounds, camera) : camera);
    state.workspace.returns_to_perspective = false;
    state.workspace.message = camera.is_orthographic() ? "Orthographic" : "Perspective";
}

void look_from(ViewerState& state, Side side, bool frames_selection) {
    const Settings& settings = state.editor.settings();
    Camera camera = looking_from(side, settings.camera, settings.lighting.zenith, north_of(settings));
    const bool returns_to_perspective = !camera.is_orthographic() || state.workspace.returns_to_perspective;
    camera = clear_of(state.editor.bounds(), camera.is_orthographic() ? camera : with_other_projection(camera));
    glide_to(state, {frames_selection ? framing(state, camera, state.workspace.selection) : camera, false,
                     returns_to_perspective});
    state.workspace.message = fmt::format("From the {}, orthographic", side_names.at(static_cast<size_t>(side)));
}

void undo(ViewerState& state) {
    take_step(state, &Editor::undo, "undo");
}

void redo(ViewerState& state) {
    take_step(state, &Editor::redo, "redo");
}

void toggle_mode(ViewerState& state) {
    state.editor.change([&](Settings& settings) {
        settings.transport.mode = settings.transport.mode == Mode::path ? Mode::direct : Mode::path;
        if (settings.compare != View::shaded) settings.view = View::shaded;
        state.workspace.message = settings.transport.mode == Mode::path ? "Path tracing" : "Direct light";
    });
}

void toggle_split(ViewerState& state) {
    state.editor.change([](Settings& settings) {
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
    std::vector<Light> lights = lighting.lights;
    for (size_t index = 0; index < lights.size(); ++index) {
        Light& light = lights[index];
        if (!turns_with_up_axis(editor.document(), index)) continue;
        light.direction = turn(light.direction);
        if (light.kind != LightKind::sun) light.position = middle + turn(light.position - middle);
    }
    std::optional<Ground> ground = lighting.ground;
    if (ground) ground->height = ground_under(editor.bounds(), zenith).height;
    Camera camera = levelled(editor.settings().camera, lighting.zenith);
    camera.eye = camera.target + turn(camera.eye - camera.target);
    camera.up = zenith;
    state.editor.change([&](Settings& settings) {
        settings.lighting = {lights, lighting.environment, ground, zenith};
        settings.camera = camera;
    });
    state.set_camera(framing(state, camera));
    forget_views(state);
    state.start_camera = editor.settings().camera;
}

}  // namespace gnomon
