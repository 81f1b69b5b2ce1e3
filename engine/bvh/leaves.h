#pragma once

#include <utility>
#include <vector>

#include "engine/bvh/box.h"
#include "engine/scene/scene.h"
#include "kernels/common/bvh_types.h"

namespace gnomon {

/// Puts each primitive in one leaf. Two triangles share one where they share an edge and fill much the same box.
std::vector<shared::Leaf> make_leaves(const Scene& scene);

Box box_of(const shared::Leaf& leaf);

/// Grows the box of a leaf, or of a piece of it, by as much as the primitive tests can be off.
Box padded(Box box, const shared::Leaf& leaf);

/// The boxes of what lies within `box` on either side of a plane. Either may be empty.
std::pair<Box, Box> split_leaf(const shared::Leaf& leaf, const Box& box, int axis, float plane);

}  // namespace gnomon
