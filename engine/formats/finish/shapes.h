#pragma once

#include <span>

#include "engine/formats/finish/rounding.h"
#include "engine/formats/model.h"
#include "engine/formats/progress.h"

namespace gnomon {

struct DroppedCounts {
    uint64_t no_area = 0;
    uint64_t not_finite = 0;
};

/// A model's own triangles, without its placements, repaired to satisfy the invariants of `Geometry`.
struct Shapes {
    Geometry geometry;
    std::vector<Bounds> bounds;  ///< the AABB of each object, up to the last one that has triangles
    DroppedCounts dropped;
    RoundingCensus rounding;
    std::optional<animation::Deformer> deformer;  ///< for the geometry's vertices
};

/// Moves the triangles and vertices out of the model. `others` are the AABBs of everything else that shares the origin.
Shapes finish_shapes(Model& model, std::span<const Material> materials, std::span<const Bounds> others,
                     const Progress& progress);

}  // namespace gnomon
