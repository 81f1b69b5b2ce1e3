#pragma once

#include <filesystem>
#include <memory>

#include "engine/scene/light.h"

namespace gnomon {

/// Whether the name ends in .hdr or .exr.
bool is_environment_file(const std::filesystem::path& file);

/// A Radiance HDR or OpenEXR picture, told apart by its content. Values that are negative or not finite become 0.
/// Throws an `Error` that names the file.
std::shared_ptr<const EnvironmentMap> load_environment(const std::filesystem::path& file);

}  // namespace gnomon
