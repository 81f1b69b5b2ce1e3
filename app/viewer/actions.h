#pragma once

#include "app/viewer/state.h"

// The commands that take more than one change of the document.
namespace gnomon {

/// As it is posed now.
void frame_scene(ViewerState& state);
void frame_bounds(ViewerState& state, const Bounds& bounds);
void undo(ViewerState& state);
void redo(ViewerState& state);
void toggle_split(ViewerState& state);
void toggle_mode(ViewerState& state);
/// Stands the scene on another axis: the camera and the lights turn with it.
void set_up_axis(ViewerState& state, const dvec3& zenith);
/// Whoever clicks a shadow asks about the light that is blocked, unless the picture is about another.
void choose_blocked_light(ViewerState& state);

}  // namespace gnomon
