// A study as a coloured mesh: the sensors' tiles, each in its sensor's sRGB colour. They stand a little off the model,
// so that they can be laid over it.
#pragma once

#include <filesystem>
#include <span>

#include "engine/study/sensors.h"

namespace gnomon {

void write_tiles_ply(const std::filesystem::path& file, const Sensors& sensors, std::span<const vec3> colors);
/// Its material is unlit. As glTF wants it, its node turns the zenith to Y.
void write_tiles_glb(const std::filesystem::path& file, const Sensors& sensors, std::span<const vec3> colors,
                     const dvec3& zenith);

}  // namespace gnomon
