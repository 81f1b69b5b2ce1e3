// The tree, as the device holds it.
#pragma once

#include "kernels/shared.h"

// A reference names an inner node by its offset in units of four words, and a leaf by the complement of its index. A
// root is an inner node even in an empty tree. With only one tree, it is at 0.
#define NO_REFERENCE (-0x7fffffff - 1)

#define LEAF_IS_SPHERE 0x10000
#define LEAF_IS_CUT_OUT 0x20000
#define LEAF_IS_TLAS 0x40000

// Boxes are padded by this share of their own coordinates and of their primitive's size, and a ray's interval in a
// box is stretched by BOX_SLACK. docs/architecture.md derives both.
#define BOX_PADDING 0x1p-20f
#define BOX_SLACK (1 + 0x1p-19f)
// In an instance they are padded again, by this share of the lengths that the ray's and the vertices' transforms round.
#define INSTANCE_PADDING 0x1p-20f

SHARED_BEGIN

// A node has `width` children, 4 or 8, in six words each: all the centres' x, their y and their z, the references, and
// then the half extents along x, y and z. An extent needs little precision, so a word holds two. That of a child in
// the second half is the word's lower half shifted up. That of one in the first half is the whole word as it stands,
// which the lower half can only enlarge. Children come largest first, and absent ones last.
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

// How far up in that word the child's 16 bits lie.
SHARED_FUNCTION uint extent_shift(uint width, uint child) {
    return child < width / 2 ? 16 : 0;
}

// One sphere, one triangle, or two triangles with an edge in common. The first triangle is made of corners 0, 1 and
// 2, and the second of 1, 2 and 3. A sphere has its centre in corner 0 and its radius in the x of corner 1.
//
// The w of corner 0 is the first primitive, and of corner 3 the second or -1. That of corner 1 is the part. That of
// corner 2 has the flags above and, in a byte for each triangle, two bits for each of its own corners, in the file's
// order, that say where it is.
SHARED_STRUCT(Leaf) {
    float4 corners[4];
};

// The top level lies after all other trees, in the same buffers. Each of its leaves is an entry to a subtree of one of
// those: corners 0 and 1 are its box, corner 2 has the reference in x and its instance's flags in y, and corner 3 the
// padding for the boxes within and, in w, the instance.
SHARED_STRUCT(TopLevel) {
    int root;
    uint first_entry;
};

// What an entry is made from.
SHARED_STRUCT(Subtree) {
    int reference;
    int root;  // of the tree that it is part of
    int instance;
};

SHARED_FUNCTION float center_between(float low, float high) {
    return 0.5f * low + 0.5f * high;
}

// The upper half of a float that is no less than the padded half extent.
SHARED_FUNCTION uint extent_between(float low, float high) {
    const float extent = 0.5f * high - 0.5f * low;
    return (as_uint(extent + BOX_PADDING * (fabs(low) + fabs(high))) >> 16) + 1;
}

// The extent of a child that is not there: negative, so that no ray enters it. Its centre is 0.
#define NO_EXTENT 0xdf00U

SHARED_END
