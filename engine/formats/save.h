#pragma once

#include <filesystem>

#include "engine/scene/scene.h"

namespace gnomon {

/// Writes a TOML scene file that `load_scene` turns into the same picture: the scene's models by their paths from the
/// new file, its spheres, camera, lights, surroundings and the edits to its objects. A file that is there is replaced
/// whole or not at all. Throws an `Error` that names it.
void save_scene(const std::filesystem::path& file, const Scene& scene);

}  // namespace gnomon
