#pragma once

#include <filesystem>

#include "engine/settings/settings.h"

namespace gnomon {

/// Writes a TOML scene file that `load_scene` and `settings_for` turn into the same picture: the scene's models by
/// their paths from the new file, its spheres, the edits to its objects, and every setting that a scene file holds. A
/// file that is there is replaced whole or not at all. Throws an `Error` that names it.
void save_scene(const std::filesystem::path& file, Scene scene, const Settings& settings);

/// The same, with only the camera, lights and other settings that the scene's own files state.
void save_scene(const std::filesystem::path& file, const Scene& scene);

}  // namespace gnomon
