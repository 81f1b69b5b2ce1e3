#pragma once

#include <span>

#include "engine/formats/model.h"
#include "engine/formats/progress.h"

namespace gnomon {

/// Faces that meet at more than this many degrees keep a sharp edge. An octagon's 45 stays sharp.
constexpr double crease_angle = 40;

/// Normalises the normals, and rebuilds those that are missing or zero from the faces that meet at the same position. A
/// vertex on a crease is split. `groups` are the smoothing groups, as in `Model::smoothing`. Returns the original of
/// each new vertex.
std::vector<uint32_t> complete_normals(Geometry& geometry, std::span<const SmoothingGroup> groups,
                                       const Progress& progress);

}  // namespace gnomon
