// Writes a study as a coloured mesh: the sensors' tiles, each in its sensor's sRGB colour. The tiles are offset a
// little from the model, so that they can be laid over it without z-fighting.
#pragma once

#include <filesystem>
#include <span>

#include "engine/study/sensors.h"

namespace gnomon {

void write_tiles_ply(const std::filesystem::path& file, const Sensors& sensors, std::span<const vec3> colors);
/// The material is unlit. The node rotates the zenith to +Y, as glTF requires.
void write_tiles_glb(const std::filesystem::path& file, const Sensors& sensors, std::span<const vec3> colors,
                     const dvec3& zenith);

}  // namespace gnomon
