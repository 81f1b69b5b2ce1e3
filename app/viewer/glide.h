#pragma once

#include "app/viewer/state.h"

// Moves to a view. The document's camera goes to the destination at once, so whatever is saved or copied has it. Only
// the camera that is shown takes its time.
namespace gnomon {

/// Glides there, and notes the view in the history. A degenerate camera is ignored.
void glide_to(ViewerState& state, const Viewpoint& view);
/// Glides to the view before (-1) or after (1) the current one in the history.
void glide_through_history(ViewerState& state, int direction);
/// Hands the camera to the user where it is shown. A walker cannot stand in mid-air, and arrives at once.
void stop_glide(ViewerState& state);
/// Advances the glide, and notes free moves in the history. Returns whether the glide has just ended.
bool follow_camera(ViewerState& state);
/// Starts the history anew from the current camera, as a new scene or a new up axis must.
void forget_views(ViewerState& state);

}  // namespace gnomon
