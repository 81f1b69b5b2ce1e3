#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/formats/progress.h"
#include "engine/scene/scene.h"

namespace gnomon {

/// Reads a model or a TOML scene file. Throws an `Error` that names the file, the place and the cause, or
/// `LoadCancelled` if the hook asks for it.
Scene load_scene(const std::filesystem::path& file, const LoadHook& hook = {});

/// The scene that opens when none is named.
Scene builtin_scene();

/// The extensions that `load_scene` knows, in lower case and with their dots.
std::vector<std::string> scene_extensions();

}  // namespace gnomon
