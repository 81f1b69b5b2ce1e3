#pragma once

#include "app/viewer/state.h"

// What becomes of the window's state when a scene arrives.
namespace gnomon {

/// The scene's own camera and lights, with the user's ways of looking and tracing.
Settings settings_for_opened(const ViewerState& state, const Scene& scene);
/// `as_read` is the scene before any option changed it.
void show_scene(ViewerState& state, Document document, Scene as_read);
/// The camera and the unsaved edits stay.
void show_reloaded(ViewerState& state, Scene scene);
/// Lights the open scene with the map.
void show_environment(ViewerState& state, std::shared_ptr<const EnvironmentMap> map);

}  // namespace gnomon
