#include "app/window/actions.h"

#include "app/window/camera_controls.h"

namespace gnomon {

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
        const Piece& pixels = region.pixels;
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

void edit_object(WindowState& state, uint32_t object, bool hidden, bool casts_shadow) {
    Object& edited = state.scene.objects.at(object);
    edited.hidden = hidden;
    edited.casts_shadow = casts_shadow;
    state.bounds = bounds_of(state.scene);
    ++state.scene_edits;
}

}  // namespace gnomon
