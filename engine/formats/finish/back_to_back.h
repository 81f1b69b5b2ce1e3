#pragma once

#include <span>

#include "engine/scene/scene.h"

namespace gnomon {

/// Finds the faces that were written twice, with another look for each side, and gives them parts of their own that say
/// so. The two sides may be cut into triangles in any way, as long as they have a corner in common.
void mark_back_to_back(std::span<const Material> materials, Geometry& geometry);

}  // namespace gnomon
