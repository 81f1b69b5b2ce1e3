// Reading and writing the boxes of a node of WIDTH children.
#include "kernels/build/build_boxes.h"

INLINE global const uint* words_of(global const uint4* nodes, int reference) {
    return (global const uint*)(nodes + reference);
}

INLINE int child_reference(global const uint* words, uint child) {
    return words[reference_word(WIDTH, child)];
}

INLINE Box box_of_child(global const uint* words, uint child) {
    const float3 center = center_of_child(words, WIDTH, child);
    const float3 extent = extent_of_child(words, WIDTH, child);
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

INLINE void put_axis(uint* words, uint child, uint axis, float low, float high, float parent_center, bool exists) {
    uint* extents = words + extent_word(WIDTH, child, axis);
    *extents |= (exists ? extent_between(low, high) : NO_EXTENT) << extent_shift(WIDTH, child);
    words[center_word(WIDTH, child, axis)] =
        exists ? as_uint(shifted_center(low, high, extent_in_word(WIDTH, child, *extents), parent_center)) : 0;
}

// An absent child has NO_REFERENCE and an empty box.
INLINE void store_node(global uint4* node, const int* references, const Box* boxes) {
    Box parent = boxes[0];
#pragma unroll
    for (uint child = 1; child < WIDTH; ++child) parent = box_union(parent, boxes[child]);
    const float3 center = center_of(parent);
    uint words[6 * WIDTH];
    for (uint i = 0; i < 6 * WIDTH; ++i) words[i] = 0;
        // The later children come first, since they add bits to the extents of the earlier ones.
#pragma unroll
    for (int child = WIDTH - 1; child >= 0; --child) {
        const Box* box = boxes + child;
        const bool exists = references[child] != NO_REFERENCE;
        words[reference_word(WIDTH, child)] = references[child];
        put_axis(words, child, 0, box->low.x, box->high.x, center.x, exists);
        put_axis(words, child, 1, box->low.y, box->high.y, center.y, exists);
        put_axis(words, child, 2, box->low.z, box->high.z, center.z, exists);
    }
    for (uint i = 0; i < words_in_node(WIDTH) / 4; ++i)
        node[i] = (uint4)(words[4 * i], words[4 * i + 1], words[4 * i + 2], words[4 * i + 3]);
}
