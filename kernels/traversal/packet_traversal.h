// Packet traversal, for CPUs: one work-item traverses the BVH once for a packet of rays. Its SIMD vectors run over a
// node's children, which it tests against the beam (the packet's frustum), and at a leaf over the rays.
#include "kernels/traversal/beam.h"
#include "kernels/traversal/traverse.h"

#if BEAMS && IS_CPU_PACKET

// After this many nodes and leaves, the packet falls back to single-ray traversal.
#ifndef PACKET_STEPS
#define PACKET_STEPS (any_hit ? 100 : IS_TANGLED ? 1000 : 200)
#endif

// Eight rays, as a structure of arrays.
typedef struct {
    float8 origin[3];
    float8 shear_x[3];
    float8 shear_y[3];
    int8 limit;
} Ray8;

#define RAY8_COUNT (PACKET_RAYS / 8)

INLINE void store_lane(float8* rows, int column, float3 vector) {
    ((float*)rows)[column] = vector.x;
    ((float*)rows)[8 + column] = vector.y;
    ((float*)rows)[16 + column] = vector.z;
}

typedef struct {
    float8 x, y;
} Point8;

// These two functions give bit for bit the results of `project` and `edge_function`.
INLINE Point8 project8(const Ray8* ray8, float4 vertex) {
    const float8 x = vertex.x - ray8->origin[0];
    const float8 y = vertex.y - ray8->origin[1];
    const float8 z = vertex.z - ray8->origin[2];
    const Point8 points = {fma(x, ray8->shear_x[0], fma(y, ray8->shear_x[1], z * ray8->shear_x[2])),
                           fma(x, ray8->shear_y[0], fma(y, ray8->shear_y[1], z * ray8->shear_y[2]))};
    return points;
}

INLINE float8 edge_function8(Point8 a, Point8 b) {
    return a.x * b.y - a.y * b.x;
}

// A bit for each ray that `intersect_leaf` would not reject by its edge functions.
INLINE uint candidate_rays(const Ray8* ray8, global const Leaf* leaf, int depth) {
    const int8 is_active = ray8->limit >= depth;
    if (HAS_SPHERES && (as_uint(leaf->corners[2].w) & LEAF_IS_SPHERE) != 0) return movemask(is_active);
    const Point8 p0 = project8(ray8, leaf->corners[0]);
    const Point8 p1 = project8(ray8, leaf->corners[1]);
    const Point8 p2 = project8(ray8, leaf->corners[2]);
    const Point8 p3 = project8(ray8, leaf->corners[3]);
    const float8 diagonal = edge_function8(p1, p2);
    const int8 misses_first = edge_function8(p0, p1) * diagonal < 0 | edge_function8(p2, p0) * diagonal < 0;
    const int8 misses_second = edge_function8(p3, p1) * diagonal < 0 | edge_function8(p2, p3) * diagonal < 0;
    return movemask(is_active & ~(as_int(leaf->corners[3].w) < 0 ? misses_first : misses_first & misses_second));
}

// Narrows the depths at which the beam is in each child's box, by one axis.
INLINE void clip_beam_to_slabs(float8 center, float8 extent, float flip, float2 high, float2 low, Interval* interval) {
    interval->in =
        max(interval->in, as_int8(fma(fma(center, (float8)(flip), -extent), (float8)(high.x), (float8)(high.y))));
    const int8 depth = as_int8(fma(fma(center, (float8)(flip), extent), (float8)(low.x), (float8)(low.y)));
    // Where the low side's slope is negative, it bounds the depth at which the beam enters the box, not the depth at
    // which it leaves.
    if (low.x > 0) {
        interval->out = min(interval->out, depth);
    } else {
        interval->in = max(interval->in, depth);
    }
}

// Pushes the children that the beam hits, with their depths, the nearest last. Returns the new top.
INLINE int2* push_hit_children(global const Node* node, const BeamSlabs* slabs, int limit, bool any_hit, int2* top) {
    Interval interval = {(int8)(0), (int8)(limit)};
    clip_beam_to_slabs(node->x, extents_along(node, 0), slabs->inv_high_slope.w,
                       (float2)(slabs->inv_high_slope.x, slabs->high_start.x),
                       (float2)(slabs->inv_low_slope.x, slabs->low_start.x), &interval);
    clip_beam_to_slabs(node->y, extents_along(node, 1), slabs->high_start.w,
                       (float2)(slabs->inv_high_slope.y, slabs->high_start.y),
                       (float2)(slabs->inv_low_slope.y, slabs->low_start.y), &interval);
    clip_beam_to_slabs(node->z, extents_along(node, 2), slabs->inv_low_slope.w,
                       (float2)(slabs->inv_high_slope.z, slabs->high_start.z),
                       (float2)(slabs->inv_low_slope.z, slabs->low_start.z), &interval);
    const int8 entries = interval.in;
    const int2* bottom = top;
    for (uint hit_mask = movemask(entries <= interval.out); hit_mask != 0; ++top) {
        const uint child = pop_lowest_bit(&hit_mask);
        const int depth = ((const int*)&entries)[child];
        int2* slot = top;
        // If any hit will do, the largest child comes first.
        for (; slot != bottom && (any_hit || slot[-1].y < depth); --slot) *slot = slot[-1];
        *slot = (int2)(((global const int*)&node->references)[child], depth);
    }
    return top;
}

INLINE bool traverse_as_beam(const Scene* scene, const Tree* tree, const Ray* rays, uint ray_mask, bool any_hit,
                             Hit* best) {
    Beam beam;
    if (!bound_rays(0, rays, &beam)) return false;
    const BeamSlabs slabs = slabs_of_beam(&beam);
    int limit = as_int(beam.end);
    Ray8 ray8s[RAY8_COUNT];
    Shear shears[PACKET_RAYS];
    bool has_ray8s = false;
    // A single ray's stack has room for a sentinel at its bottom. This stack uses that entry for the next node.
    int2 stack[STACK_ENTRIES];
    int2* top = stack;
    *top++ = (int2)(0);
    for (int steps = 0; top != stack && limit >= 0;) {
        const int2 next = *--top;
        if (next.y > limit) continue;
        if (++steps > PACKET_STEPS) return false;
        if (next.x >= 0) {
            top = push_hit_children((global const Node*)(tree->nodes + (uint)next.x), &slabs, limit, any_hit, top);
            continue;
        }
        if (!has_ray8s) {
            FOR_EACH_RAY (i) {
                shears[i] = shear_of(rays[i].direction);
                store_lane(ray8s[i / 8].origin, i % 8, rays[i].origin);
                store_lane(ray8s[i / 8].shear_x, i % 8, shears[i].x);
                store_lane(ray8s[i / 8].shear_y, i % 8, shears[i].y);
                ((int*)&ray8s[i / 8].limit)[i % 8] = depth_limit(beam.depth_axis, rays[i], best[i], any_hit);
            }
            has_ray8s = true;
        }
        global const Leaf* leaf = tree->leaves + (uint)~next.x;
        uint candidates = 0;
        for (int i = 0; i < RAY8_COUNT; ++i) candidates |= candidate_rays(ray8s + i, leaf, next.y) << 8 * i;
        if (candidates == 0) continue;
        while (candidates != 0) {
            const uint i = pop_lowest_bit(&candidates);
            if (intersect_leaf(scene, leaf, NO_INSTANCE, rays[i], shears[i], ray_mask, best + i))
                ((int*)&ray8s[i / 8].limit)[i % 8] = depth_limit(beam.depth_axis, rays[i], best[i], any_hit);
        }
        int8 limits = ray8s[0].limit;
        for (int i = 1; i < RAY8_COUNT; ++i) limits = max(limits, ray8s[i].limit);
        limit = max(max(max(limits.s0, limits.s1), max(limits.s2, limits.s3)),
                    max(max(limits.s4, limits.s5), max(limits.s6, limits.s7)));
    }
    return true;
}

#endif
