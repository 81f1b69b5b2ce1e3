// Axis-aligned bounding boxes (AABBs) for the device's BVH builder.
#include "kernels/build/build_types.h"

typedef struct {
    float3 low;
    float3 high;
} Box;

// No coordinate is NaN, so these take whichever form is one instruction.
INLINE float3 min3(float3 a, float3 b) {
    return HAS_PTX ? fmin(a, b) : a < b ? a : b;
}

INLINE float3 max3(float3 a, float3 b) {
    return HAS_PTX ? fmax(a, b) : a > b ? a : b;
}

INLINE Box make_box(float3 low, float3 high) {
    const Box box = {low, high};
    return box;
}

INLINE Box box_union(Box a, Box b) {
    return make_box(min3(a.low, b.low), max3(a.high, b.high));
}

INLINE Box triangle_box(float3 a, float3 b, float3 c) {
    return make_box(min3(min3(a, b), c), max3(max3(a, b), c));
}

// Half of the surface area, which serves as well for comparing SAH costs. Two clusters must agree on the area of their
// union to the last bit, so the rounding is not left to the compiler.
INLINE float half_area(Box box) {
    const float3 size = box.high - box.low;
    return fma(size.x, size.y, size.z * (size.x + size.y));
}

INLINE float longest_side(float3 size) {
    const float longer = size.x > size.y ? size.x : size.y;
    return longer > size.z ? longer : size.z;
}

INLINE float3 center_of(Box box) {
    return 0.5f * box.low + 0.5f * box.high;
}

// A leaf's box, padded by the rounding error of the primitive intersection tests.
INLINE Box box_of_leaf(Leaf leaf) {
    const float3 first = leaf.corners[0].xyz;
    Box box = triangle_box(first, leaf.corners[1].xyz, leaf.corners[2].xyz);
    box = box_union(box, make_box(leaf.corners[3].xyz, leaf.corners[3].xyz));
    if (as_uint(leaf.corners[2].w) & LEAF_IS_SPHERE) {
        box = make_box(first - leaf.corners[1].x, first + leaf.corners[1].x);
    }
    if (as_uint(leaf.corners[2].w) & LEAF_IS_TLAS) box = make_box(first, leaf.corners[1].xyz);
    const float3 padding = BOX_PADDING * (longest_side(box.high - box.low) + fabs(center_of(box)));
    return make_box(box.low - padding, box.high + padding);
}

INLINE Box box_of_subtree(int subtree, global const BinaryNode* binary_nodes, global const Leaf* leaves) {
    if (subtree < 0) return box_of_leaf(leaves[~subtree]);
    return make_box(binary_nodes[subtree].low.xyz, binary_nodes[subtree].high.xyz);
}

// A work-group's boxes as a structure of arrays, so that neighbouring work-items read neighbouring words.
typedef struct {
    float sides[6][MAX_GROUP_ITEMS];
} GroupBoxes;

INLINE void put_box(local GroupBoxes* boxes, uint index, Box box) {
    boxes->sides[0][index] = box.low.x;
    boxes->sides[1][index] = box.low.y;
    boxes->sides[2][index] = box.low.z;
    boxes->sides[3][index] = box.high.x;
    boxes->sides[4][index] = box.high.y;
    boxes->sides[5][index] = box.high.z;
}

INLINE Box box_at(local const GroupBoxes* boxes, uint index) {
    return make_box((float3)(boxes->sides[0][index], boxes->sides[1][index], boxes->sides[2][index]),
                    (float3)(boxes->sides[3][index], boxes->sides[4][index], boxes->sides[5][index]));
}

// Breaks the tie between the two entries that lie `distance` away on either side. Half of all entries look ahead first,
// and the entries that they see look back first, so that a row of equal boxes pairs off in one round.
INLINE int tie_break_side(uint index, uint distance) {
    return (index & distance & -distance) == 0 ? 1 : -1;
}
