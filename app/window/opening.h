#pragma once

#include "app/window/state.h"

namespace gnomon {

// What becomes of the window's state when a scene arrives.

/// The scene's own camera and lights, with the user's ways of looking and tracing.
Settings settings_for_opened(const WindowState& state, const Scene& scene);
/// `as_read` is the scene before any option changed it.
void show_scene(WindowState& state, Document document, Scene as_read);

/// The camera and the unsaved edits stay.
void show_reloaded(WindowState& state, Scene scene);

/// Shows the Open dialog, in the scene's folder.
void start_browsing(WindowState& state);

/// Lights the open scene with the map.
void show_environment(WindowState& state, std::shared_ptr<const EnvironmentMap> map);
/// Enters a folder, or closes the dialog and asks for a file.
void browse_to(WindowState& state, const std::filesystem::path& path);

}  // namespace gnomon
