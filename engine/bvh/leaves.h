#pragma once

#include <utility>
#include <vector>

#include "engine/bvh/primitives.h"
#include "kernels/common/bvh_types.h"

namespace gnomon {

/// Puts each primitive of a range in one leaf, except for the parts with a flag among `skipped`. Two triangles share a
/// leaf where they share an edge and fill much the same box.
std::vector<shared::Leaf> make_leaves(const Scene& scene, std::span<const shared::Part> parts,
                                      const PrimitiveRange& range, uint32_t skipped);

Box box_of(const shared::Leaf& leaf);

/// Grows the box of a leaf, or of a piece of it, by the rounding error of the intersection tests.
Box padded(Box box, const shared::Leaf& leaf);

/// Clips a leaf for a spatial split: returns the boxes of what lies within `box` on either side of a plane. Either may
/// be empty.
std::pair<Box, Box> split_leaf(const shared::Leaf& leaf, const Box& box, int axis, float plane);

}  // namespace gnomon
