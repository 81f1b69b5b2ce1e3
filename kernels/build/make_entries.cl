// Makes the leaves of the top level, and gives them their order along a curve.
#include "kernels/build/morton.h"
#include "kernels/build/node_words.h"
#include "kernels/common/launch.h"
#include "kernels/common/math.h"
#include "kernels/common/ray_types.h"
#include "kernels/common/scene_types.h"

// A turned box is far larger than what it holds, so an entry's is made of those of some 64 descendants.
#define LEVELS (WIDTH == 4 ? 3 : 2)

// Of their magnitudes.
INLINE float3 by_magnitudes(global const float4* rows, float3 v) {
    return by_rows(fabs(rows[0].xyz), fabs(rows[1].xyz), fabs(rows[2].xyz), v);
}

INLINE Box placed_box(global const float4* rows, Box box) {
    const float3 center = center_of(box);
    const float3 placed = (float3)(affine(rows[0], center), affine(rows[1], center), affine(rows[2], center));
    const float3 reach = by_magnitudes(rows, 0.5f * box.high - 0.5f * box.low);
    return box_between(placed - reach, placed + reach);
}

INLINE Box placed_subtree(global const float4* rows, int reference, global const uint4* nodes,
                          global const Leaf* leaves) {
    if (reference < 0) return placed_box(rows, box_of_leaf(leaves[~reference]));
    Box box = empty_box();
    int2 waiting[LEVELS * WIDTH];
    waiting[0] = (int2)(reference, 1);
    for (uint count = 1; count > 0;) {
        const int2 node = waiting[--count];
        global const uint* words = words_of(nodes, node.x);
        for (uint child = 0; child < WIDTH && child_of(words, child) != NO_REFERENCE; ++child) {
            if (child_of(words, child) >= 0 && node.y < LEVELS) {
                waiting[count++] = (int2)(child_of(words, child), node.y + 1);
            } else {
                box = join(box, placed_box(rows, box_of_child(words, child)));
            }
        }
    }
    return box;
}

// How far from a vertex the way to the world and back may end, along one axis, before any rounding.
INLINE float residual(global const Instance* instance, uint axis, float3 reach) {
    const float3 back = instance->to_mesh[axis].xyz;
    const float3 row =
        back.x * instance->to_world[0].xyz + back.y * instance->to_world[1].xyz + back.z * instance->to_world[2].xyz;
    return dot3(fabs(row - (float3)(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0)), reach);
}

INLINE Leaf entry_for(Subtree subtree, global const Instance* instances, global const uint4* nodes,
                      global const Leaf* leaves) {
    Box box;
    float3 padding = 0;
    uint flags = PART_STOPS_VIEW | PART_STOPS_LIGHT;
    if (subtree.instance == NO_INSTANCE) {
        box = subtree.reference < 0 ? box_of_leaf(leaves[~subtree.reference])
                                    : box_of_node(words_of(nodes, subtree.reference));
    } else {
        global const Instance* instance = instances + subtree.instance;
        global const float4* rows = instance->to_world;
        // A triangle may reach beyond a subtree's box, where the tree has split it.
        const Box whole = box_of_node(words_of(nodes, subtree.root));
        const float3 reach = fmax(fabs(whole.low), fabs(whole.high));
        const float3 error = INSTANCE_PADDING * (2 * largest(by_magnitudes(rows, reach)) +
                                                 0.25f * fabs((float3)(rows[0].w, rows[1].w, rows[2].w)));
        box = placed_subtree(rows, subtree.reference, nodes, leaves);
        box = box_between(box.low - error, box.high + error);
        padding = by_magnitudes(instance->to_mesh, error) +
                  (float3)(residual(instance, 0, reach), residual(instance, 1, reach), residual(instance, 2, reach));
        flags = instance->flags;
    }
    // An empty tree, or a pose that no float can hold.
    if (!(dot3(fabs(box.low) + fabs(box.high) + padding, (float3)(1)) < 1e18f)) {
        box = box_between((float3)(0), (float3)(0));
        flags = 0;
    }
    Leaf entry;
    entry.corners[0] = with_w(box.low, 0);
    entry.corners[1] = with_w(box.high, 0);
    entry.corners[2] = as_float4((uint4)(subtree.reference, flags, 0, LEAF_IS_ENTRY));
    entry.corners[3] = with_w(padding, as_float(subtree.instance));
    return entry;
}

// Keeps the upper `code_bits` of each code.
kernel void make_entries(LAUNCH_PARAMETERS, global const Subtree* subtrees, global const Instance* instances,
                         global const uint4* nodes, global Leaf* leaves, uint first_entry, float4 scene_low,
                         float4 scene_size, uint code_bits, global ulong* codes, global uint* numbers) {
    if (HAS_WORK) {
        const Leaf entry = entry_for(subtrees[ITEM.x], instances, nodes, leaves);
        leaves[first_entry + ITEM.x] = entry;
        codes[ITEM.x] = code_of(box_of_leaf(entry), scene_low.xyz, scene_size.xyz) >> (64 - code_bits);
        numbers[ITEM.x] = first_entry + ITEM.x;
    }
    COUNT_COMPLETION;
}

// Once they are sorted. See kernels/build/cluster.cl.
kernel void cluster_entries(LAUNCH_PARAMETERS, global const uint* numbers, global int2* clusters) {
    if (HAS_WORK) clusters[ITEM.x] = (int2)(~numbers[ITEM.x], ITEM.x);
    COUNT_COMPLETION;
}
