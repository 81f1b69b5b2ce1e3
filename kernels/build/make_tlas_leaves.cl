// Makes the leaves of the TLAS, and their Morton codes.
#include "kernels/build/morton.h"
#include "kernels/build/node_words.h"
#include "kernels/common/launch.h"
#include "kernels/common/math.h"
#include "kernels/common/ray_types.h"
#include "kernels/common/scene_types.h"

// The box around a rotated box is far larger than its contents, so a TLAS leaf's box is the union of the transformed
// boxes of some 64 descendants in the BLAS.
#define DESCENT_LEVELS (WIDTH == 4 ? 3 : 2)

// Multiplies `v` by the matrix of the rows' absolute values.
INLINE float3 transform_by_abs(global const float4* rows, float3 v) {
    return transform_by_rows(fabs(rows[0].xyz), fabs(rows[1].xyz), fabs(rows[2].xyz), v);
}

INLINE Box transform_box(global const float4* rows, Box box) {
    const float3 center = center_of(box);
    const float3 world_center = (float3)(affine(rows[0], center), affine(rows[1], center), affine(rows[2], center));
    const float3 extent = transform_by_abs(rows, 0.5f * box.high - 0.5f * box.low);
    return make_box(world_center - extent, world_center + extent);
}

INLINE Box transformed_subtree_box(global const float4* rows, int reference, global const uint4* nodes,
                                   global const Leaf* leaves) {
    if (reference < 0) return transform_box(rows, box_of_leaf(leaves[~reference]));
    Box box = empty_box();
    int2 stack[DESCENT_LEVELS * WIDTH];
    stack[0] = (int2)(reference, 1);
    for (uint count = 1; count > 0;) {
        const int2 node = stack[--count];
        global const uint* words = words_of(nodes, node.x);
        for (uint child = 0; child < WIDTH && child_reference(words, child) != NO_REFERENCE; ++child) {
            if (child_reference(words, child) >= 0 && node.y < DESCENT_LEVELS) {
                stack[count++] = (int2)(child_reference(words, child), node.y + 1);
            } else {
                box = box_union(box, transform_box(rows, box_of_child(words, child)));
            }
        }
    }
    return box;
}

// Bounds how far along one axis a vertex may move when it is transformed to the world and back, before any rounding.
// This is the first row of the table for instances in docs/architecture.md.
INLINE float inverse_residual(global const Instance* instance, uint axis, float3 extent) {
    const float3 inverse_row = instance->to_mesh[axis].xyz;
    const float3 row = inverse_row.x * instance->to_world[0].xyz + inverse_row.y * instance->to_world[1].xyz +
                       inverse_row.z * instance->to_world[2].xyz;
    return dot3(fabs(row - (float3)(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0)), extent);
}

INLINE Leaf tlas_leaf_for(Subtree subtree, global const Instance* instances, global const uint4* nodes,
                          global const Leaf* leaves) {
    Box box;
    float3 padding = 0;
    float world_padding = 0;
    uint flags = PART_STOPS_VIEW | PART_STOPS_LIGHT;
    if (subtree.instance == NO_INSTANCE) {
        box = subtree.reference < 0 ? box_of_leaf(leaves[~subtree.reference])
                                    : box_of_node(words_of(nodes, subtree.reference));
    } else {
        global const Instance* instance = instances + subtree.instance;
        global const float4* rows = instance->to_world;
        // A triangle may reach beyond a subtree's box, where a spatial split has cut it.
        const Box blas_box = box_of_node(words_of(nodes, subtree.root));
        const float3 extent = fmax(fabs(blas_box.low), fabs(blas_box.high));
        const float3 error = INSTANCE_PADDING * (2 * max_component(transform_by_abs(rows, extent)) +
                                                 0.25f * fabs((float3)(rows[0].w, rows[1].w, rows[2].w)));
        box = transformed_subtree_box(rows, subtree.reference, nodes, leaves);
        box = make_box(box.low - error, box.high + error);
        padding = transform_by_abs(instance->to_mesh, error) + (float3)(inverse_residual(instance, 0, extent),
                                                                        inverse_residual(instance, 1, extent),
                                                                        inverse_residual(instance, 2, extent));
        world_padding = 8 * max_component(error);
        flags = instance->flags;
    }
    // The BLAS is empty, or its transformed box is beyond the range of a float.
    if (!(dot3(fabs(box.low) + fabs(box.high) + padding, (float3)(1)) < 1e18f)) {
        box = make_box((float3)(0), (float3)(0));
        flags = 0;
    }
    Leaf tlas_leaf;
    tlas_leaf.corners[0] = with_w(box.low, 0);
    tlas_leaf.corners[1] = with_w(box.high, 0);
    tlas_leaf.corners[2] = as_float4((uint4)(subtree.reference, flags, as_uint(world_padding), LEAF_IS_TLAS));
    tlas_leaf.corners[3] = with_w(padding, as_float(subtree.instance));
    return tlas_leaf;
}

// Keeps the upper `code_bits` of each Morton code.
kernel void make_tlas_leaves(LAUNCH_PARAMETERS, global const Subtree* subtrees, global const Instance* instances,
                             global const uint4* nodes, global Leaf* leaves, uint first_tlas_leaf, float4 scene_low,
                             float4 scene_size, uint code_bits, global ulong* codes, global uint* leaf_indices) {
    if (HAS_WORK) {
        const Leaf tlas_leaf = tlas_leaf_for(subtrees[ITEM.x], instances, nodes, leaves);
        leaves[first_tlas_leaf + ITEM.x] = tlas_leaf;
        codes[ITEM.x] = morton_code(box_of_leaf(tlas_leaf), scene_low.xyz, scene_size.xyz) >> (64 - code_bits);
        leaf_indices[ITEM.x] = first_tlas_leaf + ITEM.x;
    }
    COUNT_COMPLETION;
}

// Turns the sorted TLAS leaves into PLOC's initial clusters; see kernels/build/cluster.cl.
kernel void cluster_tlas_leaves(LAUNCH_PARAMETERS, global const uint* leaf_indices, global int2* clusters) {
    if (HAS_WORK) clusters[ITEM.x] = (int2)(~leaf_indices[ITEM.x], ITEM.x);
    COUNT_COMPLETION;
}
