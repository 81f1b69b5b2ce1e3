#pragma once

#include "engine/bvh/primitives.h"
#include "engine/bvh/uninitialized_vector.h"
#include "kernels/common/bvh_types.h"

namespace gnomon {

/// Puts each primitive of a range in one leaf, except for the parts with a flag among `skipped`. Two triangles share a
/// leaf where they share an edge and fill much the same box.
UninitializedVector<shared::Leaf> make_leaves(const Scene& scene, std::span<const shared::Part> parts,
                                              const PrimitiveRange& range, uint32_t skipped);

}  // namespace gnomon
