#include "app/viewer/glide.h"

#include "app/viewport/camera_controls.h"

namespace gnomon {
namespace {

constexpr double glide_ms = 350;

Viewpoint current_view(const ViewerState& state) {
    return {state.editor.settings().camera, state.workspace.travel == Travel::walking,
            state.workspace.returns_to_perspective};
}

void note_free_moves(ViewerState& state) {
    state.workspace.views.follow(current_view(state), state.clock.ms() / 1000);
}

void start_glide(ViewerState& state, const Viewpoint& view) {
    const Camera from = state.shown_camera();
    state.set_camera(view.camera);
    state.workspace.travel = view.is_on_foot ? Travel::walking : Travel::flying;
    state.workspace.returns_to_perspective = view.returns_to_perspective;
    ++state.jumps;
    if (from != view.camera) state.glide = {from};
}

}  // namespace

Camera ViewerState::shown_camera() const {
    const Settings& settings = editor.settings();
    if (!glide) return settings.camera;
    return camera_between(glide->from, settings.camera, glm::smoothstep(0.0, 1.0, glide->progress),
                          settings.lighting.zenith);
}

void glide_to(ViewerState& state, const Viewpoint& view) {
    if (!is_usable(view.camera)) return;
    note_free_moves(state);
    state.workspace.views.visit(view);
    start_glide(state, view);
}

void glide_through_history(ViewerState& state, int direction) {
    note_free_moves(state);
    if (const std::optional<Viewpoint> view = state.workspace.views.go(direction)) return start_glide(state, *view);
    state.workspace.message = direction < 0 ? "There is no earlier view" : "There is no later view";
}

void stop_glide(ViewerState& state) {
    if (!state.glide) return;
    if (state.workspace.travel != Travel::walking) {
        Camera camera = state.shown_camera();
        camera.fov = state.editor.settings().camera.fov;  // another would be an edit to undo
        state.set_camera(camera);
        state.workspace.views.amend(current_view(state), state.clock.ms() / 1000);
    }
    state.glide.reset();
}

bool follow_camera(ViewerState& state) {
    note_free_moves(state);
    if (!state.glide) return false;
    state.glide->progress = state.glide->since_start.ms() / glide_ms;
    if (state.glide->progress < 1) return false;
    state.glide.reset();
    return true;
}

void forget_views(ViewerState& state) {
    state.glide.reset();
    ++state.jumps;
    state.workspace.travel = Travel::flying;
    state.workspace.views = ViewHistory(state.editor.settings().camera);
}

}  // namespace gnomon
