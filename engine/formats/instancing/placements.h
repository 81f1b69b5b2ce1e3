#pragma once

#include "engine/formats/load.h"
#include "engine/formats/model.h"

namespace gnomon {

/// Turns placements into triangles of the model's own, as far as `instancing` asks. Those that move stay, and a
/// prototype that shows only once is baked in any case.
void bake_placements(Model& model, Instancing instancing);

/// Every placement counts.
uint64_t placed_triangles(const Model& model);

/// Visits every `step`-th triangle in the file's order, where the default pose has it.
void for_each_triangle(const Model& model, uint64_t step,
                       const std::function<void(const std::array<dvec3, 3>&)>& visit);

/// Visits the same of the positions: the model's own, and those that are placed unless they are very many, of which it
/// takes a sample.
void for_each_position(const Model& model, const std::function<void(const dvec3&)>& visit);

}  // namespace gnomon
