// A ray against all the children of one node, and the choice of where it goes next.
#include "kernels/traversal/intersect.h"
#include "kernels/traversal/stack.h"

// The layout is that of bvh_types.h. Distances that are not negative order like their bits, and integer minima are the
// faster ones.
#if NODE_WIDTH == 8
typedef float8 Floats;
typedef int8 Ints;
#define AS_FLOATS as_float8
#define AS_INTS as_int8

typedef struct {
    float8 x, y, z;
    int8 references;
    uint4 extents[3];
} Node;

INLINE float8 extents_along(global const Node* node, int axis) {
    const uint4 pairs = node->extents[axis];
    const uint4 shifted = pairs << 16;
    return as_float8((uint8)(pairs.x, pairs.y, pairs.z, pairs.w, shifted.x, shifted.y, shifted.z, shifted.w));
}
#else
typedef float4 Floats;
typedef int4 Ints;
#define AS_FLOATS as_float4
#define AS_INTS as_int4

typedef struct {
    float4 x, y, z;
    int4 references;
    uint4 extents_xy;
    uint2 extents_z;
} Node;

INLINE float4 extents_along(global const Node* node, int axis) {
    const uint4 xy = node->extents_xy;
    const uint2 z = node->extents_z;
    const uint first = axis == 0 ? xy.x : axis == 1 ? xy.z : z.x;
    const uint second = axis == 0 ? xy.y : axis == 1 ? xy.w : z.y;
    return as_float4((uint4)(first, second, first << 16, second << 16));
}
#endif

// A ray as box tests want it: it crosses the plane x = p at p * per_step.x + start.x.
typedef struct {
    float3 per_step;
    float3 start;
    float3 padding;  // of every box, in an instance
} Slabs;

INLINE Slabs slabs_of(Ray ray) {
    // A direction of 0 or -0 becomes one far too small to matter, which keeps every distance finite.
    const float3 size = fabs(ray.direction);
    const float3 d = copysign(fmax(size, largest(size) * 0x1p-60f), ray.direction);
    const float3 per_step = (float3)(reciprocal(d.x), reciprocal(d.y), reciprocal(d.z));
    const float3 start = -ray.origin * per_step;
    const Slabs slabs = {per_step, (float3)(kept(start.x), kept(start.y), kept(start.z)), (float3)(0)};
    return slabs;
}

// The bits of the distances at which the ray enters and leaves each child's slab along one axis.
typedef struct {
    Ints in;
    Ints out;
} Crossing;

INLINE Crossing cross_slabs(Floats center, Floats extent, float per_step, float start, float padding) {
    if (TWO_LEVEL) extent += padding;
    const Floats middle = fma(center, (Floats)(per_step), (Floats)(start));
    const Crossing crossing = {AS_INTS(fma(-extent, (Floats)(fabs(per_step)), middle)),
                               AS_INTS(fma(extent, (Floats)(fabs(per_step)), middle))};
    return crossing;
}

// The same for each child's box. The ray meets those that it enters no later than it leaves them.
INLINE Crossing cross_children(global const Node* node, Slabs slabs, float t_min, float t_max) {
    const Crossing x = cross_slabs(node->x, extents_along(node, 0), slabs.per_step.x, slabs.start.x, slabs.padding.x);
    const Crossing y = cross_slabs(node->y, extents_along(node, 1), slabs.per_step.y, slabs.start.y, slabs.padding.y);
    const Crossing z = cross_slabs(node->z, extents_along(node, 2), slabs.per_step.z, slabs.start.z, slabs.padding.z);
    const Ints out = min(min(min((Ints)(as_int(t_max)), x.out), y.out), z.out);
    const Crossing crossing = {max(max(max((Ints)(as_int(t_min)), x.in), y.in), z.in),
                               AS_INTS(AS_FLOATS(out) * BOX_SLACK)};
    return crossing;
}

// Each `descend` returns the child to visit next, or pops one, and pushes the other children that the ray meets.
// Nearer children come first, unless any hit will do: then larger ones do, which needs no sorting.
#if NODE_WIDTH == 8

INLINE uint bits_of(Ints reached) {
#ifdef __AVX__
    return __builtin_ia32_movmskps256(as_float8(reached));
#else
    const int8 bits = reached & (int8)(1, 2, 4, 8, 16, 32, 64, 128);
    return bits.s0 | bits.s1 | bits.s2 | bits.s3 | bits.s4 | bits.s5 | bits.s6 | bits.s7;
#endif
}

INLINE uint take_lowest(uint* bits) {
    const uint rest = *bits & (*bits - 1);
    const uint lowest = *bits ^ rest;
    *bits = rest;
    return popcount(lowest - 1);
}

INLINE int descend(global const Node* node, Slabs slabs, float t_min, float t_max, bool any_hit, Stack* top) {
    const Crossing crossing = cross_children(node, slabs, t_min, t_max);
    const int8 entry = crossing.in;
    uint reached = bits_of(entry <= crossing.out);
    if (reached == 0) return pop(top, t_max);
    global const int* references = (global const int*)&node->references;
    const int* distances = (const int*)&entry;
    uint nearest = take_lowest(&reached);
#if CULLS
    const Stack bottom = *top;
#endif
    while (reached != 0) {
        uint other = take_lowest(&reached);
        if (!any_hit && distances[other] < distances[nearest]) {
            push(top, references[nearest], distances[nearest]);
            nearest = other;
            continue;
        }
        Stack place = *top;
#if CULLS
        for (; place != bottom && place[-STACK_STEP].y < distances[other]; place -= STACK_STEP)
            *place = place[-STACK_STEP];
#endif
        push(&place, references[other], distances[other]);
        *top += STACK_STEP;
    }
    return references[nearest];
}

#else

// Of a distance and a reference each.
INLINE void put_in_order(int2* a, int2* b) {
    const bool swaps = b->x < a->x;
    const int2 first = (int2)(min(a->x, b->x), swaps ? b->y : a->y);
    *b = (int2)(max(a->x, b->x), swaps ? a->y : b->y);
    *a = first;
}

INLINE int descend(global const Node* node, Slabs slabs, float t_min, float t_max, bool any_hit, Stack* top) {
    const int4 to = node->references;
    const Crossing crossing = cross_children(node, slabs, t_min, t_max);
    const int4 entry = crossing.in;
    const bool m0 = entry.x <= crossing.out.x;
    const bool m1 = entry.y <= crossing.out.y;
    const bool m2 = entry.z <= crossing.out.z;
    const bool m3 = entry.w <= crossing.out.w;
    const int first = m0 ? to.x : m1 ? to.y : m2 ? to.z : to.w;
    if (any_hit) {
        if (m3 & (m0 | m1 | m2)) push(top, to.w, 0);
        if (m2 & (m0 | m1)) push(top, to.z, 0);
        if (m1 & m0) push(top, to.y, 0);
    }
    if (!(m0 | m1 | m2 | m3)) return pop(top, t_max);
    if (any_hit || !((m0 & m1) | (m2 & m3) | ((m0 | m1) & (m2 | m3)))) return first;

    int2 a = (int2)(m0 ? entry.x : INT_MAX, to.x);
    int2 b = (int2)(m1 ? entry.y : INT_MAX, to.y);
    int2 c = (int2)(m2 ? entry.z : INT_MAX, to.z);
    int2 d = (int2)(m3 ? entry.w : INT_MAX, to.w);
    put_in_order(&a, &b);
    put_in_order(&c, &d);
    put_in_order(&a, &c);
    put_in_order(&b, &d);
    put_in_order(&b, &c);
    if (d.x != INT_MAX) push(top, d.y, d.x);
    if (c.x != INT_MAX) push(top, c.y, c.x);
    push(top, b.y, b.x);
    return a.y;
}

#endif
