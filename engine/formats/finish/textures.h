#pragma once

#include "engine/formats/model.h"
#include "engine/formats/progress.h"

#include <span>

namespace gnomon {

/// Decodes into `geometry` the textures that its parts and the spheres use, and points the materials at them. One
/// that cannot be decoded leaves a warning and an empty slot.
void decode_textures(const std::vector<TextureSource>& sources, Scene& scene, Geometry& geometry,
                     const Progress& progress);

/// Makes each of these materials a cut-out or blended, if it is opaque and its colour map is not.
void follow_alpha(std::span<const uint32_t> materials, Scene& scene, const Geometry& geometry);

}  // namespace gnomon
