#pragma once

#include "app/viewer/state.h"
#include "engine/scene/framing.h"

// The commands that take more than one change of the document.
namespace gnomon {

/// As it is posed now.
void frame_scene(ViewerState& state);
/// Or the scene, if nothing is selected.
void frame_selection(ViewerState& state);
void frame_bounds(ViewerState& state, const Bounds& bounds);
void toggle_projection(ViewerState& state);
/// As in Blender, the view is orthographic until the camera next orbits.
void look_from(ViewerState& state, Side side);
void undo(ViewerState& state);
void redo(ViewerState& state);
void toggle_split(ViewerState& state);
void toggle_mode(ViewerState& state);
/// Stands the scene on another axis: the camera and the lights turn with it.
void set_up_axis(ViewerState& state, const dvec3& zenith);
/// Whoever clicks a shadow asks about the light that is blocked, unless the picture is about another.
void choose_blocked_light(ViewerState& state);

}  // namespace gnomon
