#pragma once

#include "engine/formats/model.h"
#include "engine/formats/progress.h"

#include <span>

namespace gnomon {

/// Decodes the textures that the parts and spheres use into `geometry`, and points the materials at them. A texture
/// that cannot be decoded leaves a warning and an empty slot.
void decode_textures(const std::vector<TextureSource>& sources, Scene& scene, Geometry& geometry,
                     const Progress& progress);

/// Sets the alpha mode of each of these materials to mask or blend, if the material is opaque but its colour map is
/// not.
void infer_alpha_modes(std::span<const uint32_t> materials, Scene& scene, const Geometry& geometry);

}  // namespace gnomon
