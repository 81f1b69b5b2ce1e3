#pragma once

#include <filesystem>

#include "engine/scene/scene.h"

namespace gnomon {

/// Reads a model or a TOML scene file. Throws an `Error` that names the file, the place and the cause.
Scene load_scene(const std::filesystem::path& file);

/// The scene that opens when none is named.
Scene builtin_scene();

}  // namespace gnomon
