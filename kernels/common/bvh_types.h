// The bounding volume hierarchy (BVH), as the device holds it.
#pragma once

#include "kernels/shared.h"

// A reference names an inner node by its offset in units of four words, and a leaf by the complement of its index. A
// root is an inner node even in an empty tree. Without a TLAS, the root is at 0.
#define NO_REFERENCE (-0x7fffffff - 1)

#define LEAF_IS_SPHERE 0x10000
#define LEAF_IS_CUT_OUT 0x20000
#define LEAF_IS_TLAS 0x40000

// Boxes are padded by this fraction of their own coordinates and of their primitive's size, and a ray's interval in a
// box is stretched by BOX_SLACK. docs/architecture.md derives both.
#define BOX_PADDING 0x1p-20f
#define BOX_SLACK (1 + 0x1p-19f)
// Inside an instance, boxes are padded again, by this fraction of the magnitudes that are rounded when the ray and the
// vertices are transformed.
#define INSTANCE_PADDING 0x1p-20f

SHARED_BEGIN

// A node has `width` children, 4 or 8, in six words each: all the centres' x, their y and their z, the references, and
// then the half extents along x, y and z. An extent needs little precision, so a word holds two. The extent of a child
// in the second half of the node is the word's lower 16 bits, shifted up. The extent of a child in the first half is
// the whole word read as a float, which the lower bits can only enlarge. Children are in the order in which any-hit
// rays should visit them, and absent ones come last.
//
// Binary nodes are slower because they take more steps, and quantised nodes because each step takes more instructions.
SHARED_FUNCTION uint words_in_node(uint width) {
    return 6 * width;
}

SHARED_FUNCTION uint center_word(uint width, uint child, uint axis) {
    return axis * width + child;
}

SHARED_FUNCTION uint reference_word(uint width, uint child) {
    return 3 * width + child;
}

SHARED_FUNCTION uint extent_word(uint width, uint child, uint axis) {
    return 4 * width + axis * (width / 2) + child % (width / 2);
}

// The bit offset of the child's 16 bits in its extent word.
SHARED_FUNCTION uint extent_shift(uint width, uint child) {
    return child < width / 2 ? 16 : 0;
}

// The child's half extent, from its extent word.
SHARED_FUNCTION float extent_in_word(uint width, uint child, uint word) {
    return as_float(word << (16 - extent_shift(width, child)));
}

#ifndef __cplusplus
INLINE float3 center_of_child(global const uint* words, uint width, uint child) {
    global const uint* x = words + center_word(width, child, 0);
    return (float3)(as_float(x[0]), as_float(x[width]), as_float(x[2 * width]));
}

INLINE float3 extent_of_child(global const uint* words, uint width, uint child) {
    global const uint* x = words + extent_word(width, child, 0);
    return (float3)(extent_in_word(width, child, x[0]), extent_in_word(width, child, x[width / 2]),
                    extent_in_word(width, child, x[width]));
}
#endif

// One sphere, one triangle, or two triangles with an edge in common. The first triangle is made of corners 0, 1 and
// 2, and the second of 1, 2 and 3. A sphere has its centre in corner 0 and its radius in the x of corner 1.
//
// The w of corner 0 is the first primitive, and the w of corner 3 is the second primitive or -1. The w of corner 1 is
// the part. The w of corner 2 has the flags above and a byte for each triangle, with two bits for each of its vertices,
// in the file's order, that name the leaf corner which holds it.
SHARED_STRUCT(Leaf) {
    float4 corners[4];
};

// The TLAS (top-level acceleration structure) lies after all the BLASes (bottom-level ones), in the same buffers. Each
// TLAS leaf points to a BLAS, or after re-braiding to a subtree of one. Corners 0 and 1 are its box. Corner 2 has the
// subtree's reference in x, the instance's flags in y, and in z the padding for a box that is transformed to the world.
// Corner 3 has the padding for the boxes inside the BLAS and, in w, the instance.
SHARED_STRUCT(Tlas) {
    int root;
    uint first_tlas_leaf;
};

// What a TLAS leaf is made from: a BLAS or a subtree of one, and its instance.
SHARED_STRUCT(Subtree) {
    int reference;
    int root;  // of the BLAS that it is part of
    int instance;
};

SHARED_FUNCTION float center_between(float low, float high) {
    return 0.5f * low + 0.5f * high;
}

SHARED_FUNCTION float padded_extent(float low, float high) {
    return 0.5f * high - 0.5f * low + BOX_PADDING * (fabs(low) + fabs(high));
}

// The padded half extent, rounded up to the upper 16 bits of a float.
SHARED_FUNCTION uint extent_between(float low, float high) {
    return (as_uint(padded_extent(low, high)) >> 16) + 1;
}

// The centre of a box whose extent was rounded up, by as much as 2%. The box takes all of that on the side of its
// parent's centre, so that a ray which leaves an outer wall is outside the wall's boxes.
SHARED_FUNCTION float shifted_center(float low, float high, float stored_extent, float parent_center) {
    const float center = center_between(low, high);
    return center + copysign(stored_extent - padded_extent(low, high), parent_center - center);
}

// The extent of a child that is not there: negative, so that no ray enters it. Its centre is 0.
#define NO_EXTENT 0xdf00U

SHARED_END
