#pragma once

#include <algorithm>

#include "engine/bvh/simd_box.h"
#include "kernels/common/bvh_types.h"

namespace gnomon {

inline bool is_sphere(const shared::Leaf& leaf) {
    return (shared::as_uint(leaf.corners[2].w) & LEAF_IS_SPHERE) != 0;
}

inline Float4 corner_of(const shared::Leaf& leaf, int corner) {
    return xyz_of(std::bit_cast<Float4>(leaf.corners[corner]));
}

inline SimdBox box_of(const shared::Leaf& leaf) {
    const Float4 first = corner_of(leaf, 0);
    if (is_sphere(leaf)) return {first - leaf.corners[1].x, first + leaf.corners[1].x};
    SimdBox box{first, first};
    for (int corner = 1; corner < 4; ++corner) box.grow(corner_of(leaf, corner));
    return box;
}

/// Grows the box of a leaf, or of a piece of it, by the rounding error of the intersection tests.
inline SimdBox padded(const SimdBox& box, const shared::Leaf& leaf) {
    const SimdBox whole = box_of(leaf);
    const Float4 size = whole.size();
    const Float4 center = whole.center();
    const Float4 padding = BOX_PADDING * (std::max({size[0], size[1], size[2]}) + max4(center, -center));
    return {box.min - padding, box.max + padding};
}

}  // namespace gnomon
