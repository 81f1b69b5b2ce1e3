#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/formats/progress.h"
#include "engine/scene/scene.h"

namespace gnomon {

/// How a static mesh with several instances is stored.
enum class Instancing : uint8_t {
    automatic,  ///< baked if all the copies fit comfortably, and else two-level
    bake,       ///< each copy gets triangles of its own, which is the fastest to trace
    two_level,  ///< stored once, as a BLAS that the TLAS instances
};
inline constexpr std::array<std::string_view, 3> instancing_names{"auto", "bake", "two-level"};

struct LoadOptions {
    Instancing instancing = Instancing::bake;
    /// Whether to read animations, and keep the meshes that they move as instances. A scene file that names a pose
    /// always has its animations read.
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
