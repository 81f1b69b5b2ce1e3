#pragma once

#include "app/viewer/state.h"

// What becomes of the window's state when a scene arrives.
namespace gnomon {

/// The scene with its own camera and lights. The user's ways of looking and tracing stay, as if options had set them.
Document document_for_opened(const ViewerState& state, const Scene& scene);

void show_scene(ViewerState& state, Document document);

/// The unsaved edits stay, and so does a camera that the user has moved.
void show_reloaded(ViewerState& state, Scene scene);
/// Lights the open scene with the map.
void show_environment(ViewerState& state, std::shared_ptr<const EnvironmentMap> map);

}  // namespace gnomon
