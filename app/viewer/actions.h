#pragma once

#include "app/viewer/state.h"
#include "engine/scene/framing.h"

// The commands that take more than one change of the document.
namespace gnomon {

/// Frames the scene in its current pose.
void frame_scene(ViewerState& state);
/// Frames the selection, or the scene if nothing is selected.
void frame_selection(ViewerState& state);
void frame_bounds(ViewerState& state, const Bounds& bounds);
void toggle_projection(ViewerState& state);
/// As in Blender, the view is orthographic until the camera next orbits.
void look_from(ViewerState& state, Side side, bool frames_selection);
void undo(ViewerState& state);
void redo(ViewerState& state);
void toggle_split(ViewerState& state);
void toggle_mode(ViewerState& state);
/// Makes another axis the scene's up axis. The camera and the lights rotate with it.
void set_up_axis(ViewerState& state, const dvec3& zenith);

}  // namespace gnomon
