#pragma once

#include "engine/formats/load.h"
#include "engine/formats/model.h"

namespace gnomon {

/// Bakes placements into the model's own triangles, as far as `instancing` asks. Animated placements are never baked,
/// and a static prototype with only one instance always is.
void bake_placements(Model& model, Instancing instancing);

/// The number of triangles, with every placement counted.
uint64_t placed_triangles(const Model& model);

/// Visits every `step`-th triangle in the file's order, in the default pose.
void for_each_triangle(const Model& model, uint64_t step,
                       const std::function<void(const std::array<dvec3, 3>&)>& visit);

/// Visits the positions in the default pose, both the model's own and the placed ones. If very many are placed, it
/// visits only a sample.
void for_each_position(const Model& model, const std::function<void(const dvec3&)>& visit);

}  // namespace gnomon
