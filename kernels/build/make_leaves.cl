// Computes each leaf's Morton code and, once the leaves are sorted by it, writes them out.
#include "kernels/build/morton.h"
#include "kernels/build/pairing.h"
#include "kernels/common/launch.h"
#include "kernels/common/math.h"
#include "kernels/common/scene_types.h"

typedef struct {
    uint first;  // the first primitive of the tree's range; `partners` is indexed from there
    uint triangles;
    global const float4* vertices;
    global const uint4* primitives;
    global const float4* spheres;
    global const Part* parts;
    global const uchar* partners;
} Source;

#define SOURCE_PARAMETERS                                                                      \
    uint first, uint triangles, global const float4 *vertices, global const uint4 *primitives, \
        global const float4 *spheres, global const Part *parts, global const uchar *partners

#define OPEN_SOURCE const Source source = {first, triangles, vertices, primitives, spheres, parts, partners}

INLINE bool has_vertex(uint4 triangle, uint vertex) {
    return triangle.x == vertex || triangle.y == vertex || triangle.z == vertex;
}

INLINE uint order_of(uint4 triangle, uint2 edge, uint apex) {
    return corner_order(corner_for(triangle.x, edge.x, edge.y, apex), corner_for(triangle.y, edge.x, edge.y, apex),
                        corner_for(triangle.z, edge.x, edge.y, apex));
}

INLINE float4 corner_at(const Source* source, uint vertex, uint word) {
    return with_w(source->vertices[vertex].xyz, as_float(word));
}

INLINE Leaf leaf_from(const Source* source, uint index) {
    const uint first = source->first + index;
    const uint4 one = source->primitives[first];
    const uint part = one.w;
    uint second = ~0U;
    Leaf leaf;
    if (first >= source->triangles) {
        const float4 sphere = source->spheres[first - source->triangles];
        leaf.corners[0] = with_w(sphere.xyz, as_float(first));
        leaf.corners[1] = (float4)(sphere.w, 0, 0, as_float(part));
        leaf.corners[2] = as_float4((uint4)(0, 0, 0, LEAF_IS_SPHERE));
        leaf.corners[3] = as_float4((uint4)(0, 0, 0, second));
        return leaf;
    }
    uint4 corners = one.xyzx;
    uint flags = corner_order(0, 1, 2);
    if (source->partners[index] != 0) {
        second = first + source->partners[index];
        const uint4 other = source->primitives[second];
        const uint2 ends = !has_vertex(other, one.y) ? one.zx : !has_vertex(other, one.z) ? one.xy : one.yz;
        const uint2 edge = (uint2)(min(ends.x, ends.y), max(ends.x, ends.y));
        const uint both = edge.x ^ edge.y;
        corners = (uint4)(one.x ^ one.y ^ one.z ^ both, edge, other.x ^ other.y ^ other.z ^ both);
        flags = order_of(one, edge, 0) | order_of(other, edge, 3) << 8;
    }
    if (source->parts[part].flags & PART_MAY_BE_CUT_OUT) flags |= LEAF_IS_CUT_OUT;
    leaf.corners[0] = corner_at(source, corners.x, first);
    leaf.corners[1] = corner_at(source, corners.y, part);
    leaf.corners[2] = corner_at(source, corners.z, flags);
    leaf.corners[3] = corner_at(source, corners.w, second);
    return leaf;
}

// Computes the Morton codes, with one work-item for each primitive. `leaf_offsets` counts the leaves that start before
// that primitive.
kernel void code_leaves(LAUNCH_PARAMETERS, SOURCE_PARAMETERS, global const uint* leaf_offsets, float4 scene_low,
                        float4 scene_size, global ulong* codes, global uint* first_primitives) {
    OPEN_SOURCE;
    if (HAS_WORK && partners[ITEM.x] != SECOND_OF_PAIR) {
        codes[leaf_offsets[ITEM.x]] =
            morton_code(box_of_leaf(leaf_from(&source, ITEM.x)), scene_low.xyz, scene_size.xyz);
        first_primitives[leaf_offsets[ITEM.x]] = ITEM.x;
    }
    COUNT_COMPLETION;
}

// Writes the leaves, one for each work-item. Each also becomes one of PLOC's initial clusters; see
// kernels/build/cluster.cl.
kernel void make_leaves(LAUNCH_PARAMETERS, SOURCE_PARAMETERS, global const uint* first_primitives, uint first_leaf,
                        global Leaf* leaves, global int2* clusters) {
    OPEN_SOURCE;
    if (HAS_WORK) {
        leaves[first_leaf + ITEM.x] = leaf_from(&source, first_primitives[ITEM.x]);
        clusters[ITEM.x] = (int2)(~(first_leaf + ITEM.x), ITEM.x);
    }
    COUNT_COMPLETION;
}
