#pragma once

#include "engine/formats/model.h"
#include "engine/formats/progress.h"

namespace gnomon {

/// Decodes into `geometry` the textures that its parts and the spheres use, and points the materials at them. One
/// that cannot be decoded leaves a warning and an empty slot.
void decode_textures(const std::vector<TextureSource>& sources, Scene& scene, Geometry& geometry,
                     const Progress& progress);

}  // namespace gnomon
