#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/formats/progress.h"
#include "engine/scene/scene.h"

namespace gnomon {

/// What becomes of a mesh that shows several times, and stands still.
enum class Instancing : uint8_t {
    automatic,  ///< it is baked if all the copies fit comfortably
    bake,       ///< each copy gets triangles of its own, which is the fastest to trace
    two_level,  ///< it is stored once
};
inline constexpr std::array<std::string_view, 3> instancing_names{"auto", "bake", "two-level"};

struct LoadOptions {
    Instancing instancing = Instancing::bake;
    /// Whether to read animations, and keep what they move as instances. A scene file that names a pose has them read.
    bool animates = false;
};

/// Reads a model or a TOML scene file. Throws an `Error` that names the file, the place and the cause, or
/// `LoadCancelled` if the hook asks for it.
Scene load_scene(const std::filesystem::path& file, const LoadHook& hook = {}, const LoadOptions& options = {});

/// The scene that opens when none is named.
Scene builtin_scene();

/// The extensions that `load_scene` knows, in lower case and with their dots.
std::vector<std::string> scene_extensions();

}  // namespace gnomon
