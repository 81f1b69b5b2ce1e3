#pragma once

#include <span>

#include "engine/scene/scene.h"

namespace gnomon {

/// Finds back-to-back faces, which are coincident faces with opposite normals and different materials or colours, and
/// moves them to parts that are marked as such. The two sides may be triangulated in any way, as long as they share a
/// vertex position.
void mark_back_to_back(std::span<const Material> materials, Geometry& geometry);

}  // namespace gnomon
