#pragma once

#include <span>

#include "engine/formats/model.h"
#include "engine/formats/progress.h"

namespace gnomon {

struct DroppedCounts {
    uint64_t no_area = 0;
    uint64_t not_finite = 0;
};

/// A model's own triangles, without its placements, as `Geometry` promises them.
struct Shapes {
    Geometry geometry;
    std::vector<Bounds> bounds;  ///< of each object, as far as it has triangles
    DroppedCounts dropped;
    std::optional<animation::Deformer> deformer;  ///< for the geometry's vertices
};

/// Takes the model's triangles and vertices. `others` are the boxes of whatever else is measured from the same origin.
Shapes finish_shapes(Model& model, std::span<const Material> materials, std::span<const Bounds> others,
                     const Progress& progress);

}  // namespace gnomon
