// On a CPU one work-item walks the tree once for a packet of rays. Its vectors run over a node's children, which it
// tests against the beam, and at a leaf over the rays.
#include "kernels/traversal/beam.h"
#include "kernels/traversal/traverse.h"

#if BEAMS && IS_ALONE

// After so many nodes and leaves it hands over to single rays.
#ifndef PACKET_STEPS
#define PACKET_STEPS (any_hit ? 100 : IS_TANGLED ? 1000 : 200)
#endif

// Eight rays, by their coordinates.
typedef struct {
    float8 origin[3];
    float8 shear_x[3];
    float8 shear_y[3];
    int8 limit;
} Octet;

#define OCTETS (PACKET_RAYS / 8)

INLINE void put_across(float8* rows, int column, float3 vector) {
    ((float*)rows)[column] = vector.x;
    ((float*)rows)[8 + column] = vector.y;
    ((float*)rows)[16 + column] = vector.z;
}

typedef struct {
    float8 x, y;
} Points;

// These two give the bits of `project` and `edge_side`.
INLINE Points project_for_eight(const Octet* octet, float4 vertex) {
    const float8 x = vertex.x - octet->origin[0];
    const float8 y = vertex.y - octet->origin[1];
    const float8 z = vertex.z - octet->origin[2];
    const Points points = {fma(x, octet->shear_x[0], fma(y, octet->shear_x[1], z * octet->shear_x[2])),
                           fma(x, octet->shear_y[0], fma(y, octet->shear_y[1], z * octet->shear_y[2]))};
    return points;
}

INLINE float8 edge_sides(Points a, Points b) {
    return a.x * b.y - a.y * b.x;
}

// A bit for each ray that `visit_leaf` would not turn away by its first test.
INLINE uint rays_through(const Octet* octet, global const Leaf* leaf, int depth) {
    const int8 waits = octet->limit >= depth;
    if (HAS_SPHERES && (as_uint(leaf->corners[2].w) & LEAF_IS_SPHERE) != 0) return bits_of(waits);
    const Points p0 = project_for_eight(octet, leaf->corners[0]);
    const Points p1 = project_for_eight(octet, leaf->corners[1]);
    const Points p2 = project_for_eight(octet, leaf->corners[2]);
    const Points p3 = project_for_eight(octet, leaf->corners[3]);
    const float8 diagonal = edge_sides(p1, p2);
    const int8 beside_first = edge_sides(p0, p1) * diagonal < 0 | edge_sides(p2, p0) * diagonal < 0;
    const int8 beside_second = edge_sides(p3, p1) * diagonal < 0 | edge_sides(p2, p3) * diagonal < 0;
    return bits_of(waits & ~(as_int(leaf->corners[3].w) < 0 ? beside_first : beside_first & beside_second));
}

// Narrows the depths at which the beam is in each child's box, by one axis.
INLINE void cross_beam_slabs(float8 center, float8 extent, float flip, float2 high, float2 low, Crossing* crossing) {
    crossing->in =
        max(crossing->in, as_int8(fma(fma(center, (float8)(flip), -extent), (float8)(high.x), (float8)(high.y))));
    const int8 depth = as_int8(fma(fma(center, (float8)(flip), extent), (float8)(low.x), (float8)(low.y)));
    // A low side that falls never leaves a box behind. It has yet to reach it.
    if (low.x > 0) {
        crossing->out = min(crossing->out, depth);
    } else {
        crossing->in = max(crossing->in, depth);
    }
}

// Pushes the children that the beam meets, with their depths, the nearest last. Returns the new top.
INLINE int2* open_node(global const Node* node, const BeamSlabs* slabs, int limit, bool any_hit, int2* top) {
    Crossing crossing = {(int8)(0), (int8)(limit)};
    cross_beam_slabs(node->x, extents_along(node, 0), slabs->per_high.w,
                     (float2)(slabs->per_high.x, slabs->high_start.x), (float2)(slabs->per_low.x, slabs->low_start.x),
                     &crossing);
    cross_beam_slabs(node->y, extents_along(node, 1), slabs->high_start.w,
                     (float2)(slabs->per_high.y, slabs->high_start.y), (float2)(slabs->per_low.y, slabs->low_start.y),
                     &crossing);
    cross_beam_slabs(node->z, extents_along(node, 2), slabs->per_low.w,
                     (float2)(slabs->per_high.z, slabs->high_start.z), (float2)(slabs->per_low.z, slabs->low_start.z),
                     &crossing);
    const int8 entries = crossing.in;
    const int2* bottom = top;
    for (uint met = bits_of(entries <= crossing.out); met != 0; ++top) {
        const uint child = take_lowest(&met);
        const int depth = ((const int*)&entries)[child];
        int2* place = top;
        // If any hit will do, the largest child comes first.
        for (; place != bottom && (any_hit || place[-1].y < depth); --place) *place = place[-1];
        *place = (int2)(((global const int*)&node->references)[child], depth);
    }
    return top;
}

INLINE bool walk_as_beam(const Scene* scene, const Tree* tree, const Ray* rays, uint stops, bool any_hit, Hit* best) {
    Beam beam;
    if (!bound_rays(0, rays, &beam)) return false;
    const BeamSlabs slabs = slabs_of_beam(&beam);
    int limit = as_int(beam.end);
    Octet octets[OCTETS];
    Shear shears[PACKET_RAYS];
    bool has_octets = false;
    // A ray's stack has an entry for its bottom, and this one for the node that is next.
    int2 stack[STACK_ENTRIES];
    int2* top = stack;
    *top++ = (int2)(0);
    for (int steps = 0; top != stack && limit >= 0;) {
        const int2 next = *--top;
        if (next.y > limit) continue;
        if (++steps > PACKET_STEPS) return false;
        if (next.x >= 0) {
            top = open_node((global const Node*)(tree->nodes + (uint)next.x), &slabs, limit, any_hit, top);
            continue;
        }
        if (!has_octets) {
            FOR_EACH_RAY (i) {
                shears[i] = shear_of(rays[i].direction);
                put_across(octets[i / 8].origin, i % 8, rays[i].origin);
                put_across(octets[i / 8].shear_x, i % 8, shears[i].x);
                put_across(octets[i / 8].shear_y, i % 8, shears[i].y);
                ((int*)&octets[i / 8].limit)[i % 8] = limit_of(beam.depths, rays[i], best[i], any_hit);
            }
            has_octets = true;
        }
        global const Leaf* leaf = tree->leaves + (uint)~next.x;
        uint through = 0;
        for (int i = 0; i < OCTETS; ++i) through |= rays_through(octets + i, leaf, next.y) << 8 * i;
        if (through == 0) continue;
        while (through != 0) {
            const uint i = take_lowest(&through);
            if (visit_leaf(scene, leaf, NO_INSTANCE, rays[i], shears[i], stops, best + i))
                ((int*)&octets[i / 8].limit)[i % 8] = limit_of(beam.depths, rays[i], best[i], any_hit);
        }
        int8 limits = octets[0].limit;
        for (int i = 1; i < OCTETS; ++i) limits = max(limits, octets[i].limit);
        limit = max(max(max(limits.s0, limits.s1), max(limits.s2, limits.s3)),
                    max(max(limits.s4, limits.s5), max(limits.s6, limits.s7)));
    }
    return true;
}

#endif
