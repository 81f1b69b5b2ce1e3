// Reading and writing the boxes of a node of WIDTH children.
#include "kernels/build/build_boxes.h"

INLINE global const uint* words_of(global const uint4* nodes, int reference) {
    return (global const uint*)(nodes + reference);
}

INLINE int child_reference(global const uint* words, uint child) {
    return words[reference_word(WIDTH, child)];
}

INLINE float extent_of(global const uint* words, uint child, uint axis) {
    return as_float(words[extent_word(WIDTH, child, axis)] << (16 - extent_shift(WIDTH, child)));
}

INLINE Box box_of_child(global const uint* words, uint child) {
    const float3 center =
        (float3)(as_float(words[center_word(WIDTH, child, 0)]), as_float(words[center_word(WIDTH, child, 1)]),
                 as_float(words[center_word(WIDTH, child, 2)]));
    const float3 extent = (float3)(extent_of(words, child, 0), extent_of(words, child, 1), extent_of(words, child, 2));
    return make_box(center - extent, center + extent);
}

INLINE Box empty_box(void) {
    return make_box((float3)(INFINITY), (float3)(-INFINITY));
}

INLINE Box box_of_node(global const uint* words) {
    Box box = empty_box();
    for (uint child = 0; child < WIDTH; ++child) {
        if (child_reference(words, child) != NO_REFERENCE) box = box_union(box, box_of_child(words, child));
    }
    return box;
}

INLINE void put_axis(uint* words, uint child, uint axis, float low, float high, bool exists) {
    words[center_word(WIDTH, child, axis)] = exists ? as_uint(center_between(low, high)) : 0;
    words[extent_word(WIDTH, child, axis)] |= (exists ? extent_between(low, high) : NO_EXTENT)
                                              << extent_shift(WIDTH, child);
}

// Writes one child into a node's words, which must start as zeros.
INLINE void put_child(uint* words, uint child, int reference, Box box) {
    const bool exists = reference != NO_REFERENCE;
    words[reference_word(WIDTH, child)] = reference;
    put_axis(words, child, 0, box.low.x, box.high.x, exists);
    put_axis(words, child, 1, box.low.y, box.high.y, exists);
    put_axis(words, child, 2, box.low.z, box.high.z, exists);
}

INLINE void store_node(global uint4* node, const uint* words) {
    for (uint i = 0; i < words_in_node(WIDTH) / 4; ++i)
        node[i] = (uint4)(words[4 * i], words[4 * i + 1], words[4 * i + 2], words[4 * i + 3]);
}
