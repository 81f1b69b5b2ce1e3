// Refits a BLAS: updates its leaves and boxes for vertices that have moved, and keeps its topology.
#include "kernels/build/node_words.h"
#include "kernels/common/launch.h"
#include "kernels/common/math.h"

INLINE void move_corner(global Leaf* leaf, uint corner, float4 vertex) {
    leaf->corners[corner] = with_w(vertex.xyz, leaf->corners[corner].w);
}

INLINE void move_triangle(global Leaf* leaf, uint order, uint4 triangle, global const float4* vertices) {
    move_corner(leaf, order & 3, vertices[triangle.x]);
    move_corner(leaf, order >> 2 & 3, vertices[triangle.y]);
    move_corner(leaf, order >> 4 & 3, vertices[triangle.z]);
}

kernel void refit_leaves(LAUNCH_PARAMETERS, global const int* references, global const float4* vertices,
                         global const uint4* primitives, global Leaf* leaves) {
    if (HAS_WORK) {
        global Leaf* leaf = leaves + ~references[ITEM.x];
        const uint order = as_uint(leaf->corners[2].w);
        const int second = as_int(leaf->corners[3].w);
        move_triangle(leaf, order, primitives[as_int(leaf->corners[0].w)], vertices);
        if (second < 0) {
            move_corner(leaf, 3, leaf->corners[0]);
        } else {
            move_triangle(leaf, order >> 8, primitives[second], vertices);
        }
    }
    COUNT_COMPLETION;
}

// Refits the nodes of one height, whose children are already refitted.
kernel void refit_nodes(LAUNCH_PARAMETERS, global const int* references, uint first, global const Leaf* leaves,
                        global uint4* nodes) {
    if (HAS_WORK) {
        const int node = references[first + ITEM.x];
        int children[WIDTH];
        Box boxes[WIDTH];
#pragma unroll
        for (uint child = 0; child < WIDTH; ++child) {
            const int reference = children[child] = child_reference(words_of(nodes, node), child);
            boxes[child] = empty_box();
            if (reference >= 0) {
                boxes[child] = box_of_node(words_of(nodes, reference));
            } else if (reference != NO_REFERENCE) {
                boxes[child] = box_of_leaf(leaves[~reference]);
            }
        }
        store_node(nodes + node, children, boxes);
    }
    COUNT_COMPLETION;
}
