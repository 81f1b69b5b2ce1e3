// A ray against all the children of one node, and the choice of where it goes next.
#include "kernels/intersect.h"
#include "kernels/stack.h"

#if NODE_WIDTH == 8
typedef float8 Floats;
typedef int8 Ints;
typedef uint4 Pairs;
#define AS_FLOATS as_float8
#define AS_INTS as_int8
#define UNPAIR(pairs) as_float8((uint8)((pairs), (pairs) << 16))
#else
typedef float4 Floats;
typedef int4 Ints;
typedef uint2 Pairs;
#define AS_FLOATS as_float4
#define AS_INTS as_int4
#define UNPAIR(pairs) as_float4((uint4)((pairs), (pairs) << 16))
#endif

// See bvh_types.h.
typedef struct {
    Floats x;
    Floats y;
    Floats z;
    Ints references;
    Ints extents_xy;
    Pairs extents_z;
} Node;

// A ray as box tests want it: it crosses the plane x = p at p * per_step.x + start.x.
typedef struct {
    float3 per_step;
    float3 start;
} Slabs;

INLINE Slabs slabs_of(Ray ray) {
    // A direction of 0 or -0 becomes one far too small to matter, which keeps every distance finite.
    const float3 size = fabs(ray.direction);
    const float3 d = copysign(fmax(size, largest(size) * 0x1p-60f), ray.direction);
    const float3 per_step = (float3)(reciprocal(d.x), reciprocal(d.y), reciprocal(d.z));
    const float3 start = -ray.origin * per_step;
    const Slabs slabs = {per_step, (float3)(kept(start.x), kept(start.y), kept(start.z))};
    return slabs;
}

// Narrows each child's interval to its slab along one axis. Distances that are not negative order like their bits,
// and integer minima are the faster ones.
INLINE void clip(Floats center, Floats extent, float per_step, float start, Ints* entry, Ints* exit) {
    const Floats middle = fma(center, (Floats)(per_step), (Floats)(start));
    *entry = max(*entry, AS_INTS(fma(-extent, (Floats)(fabs(per_step)), middle)));
    *exit = min(*exit, AS_INTS(fma(extent, (Floats)(fabs(per_step)), middle)));
}

// Which children the ray meets, as -1, and the bits of the distances at which it enters them.
INLINE Ints meet_children(global const Node* node, Slabs slabs, float t_min, float t_max, Ints* entry) {
    const Ints xy = node->extents_xy;
    Ints exit = as_int(t_max);
    *entry = as_int(t_min);
#if NODE_WIDTH == 8
    clip(node->x, UNPAIR(as_uint4(xy.lo)), slabs.per_step.x, slabs.start.x, entry, &exit);
    clip(node->y, UNPAIR(as_uint4(xy.hi)), slabs.per_step.y, slabs.start.y, entry, &exit);
#else
    clip(node->x, UNPAIR(as_uint2(xy.lo)), slabs.per_step.x, slabs.start.x, entry, &exit);
    clip(node->y, UNPAIR(as_uint2(xy.hi)), slabs.per_step.y, slabs.start.y, entry, &exit);
#endif
    clip(node->z, UNPAIR(node->extents_z), slabs.per_step.z, slabs.start.z, entry, &exit);
    return AS_FLOATS(*entry) <= AS_FLOATS(exit) * BOX_SLACK;
}

// Each `descend` returns the child to visit next, or pops one, and pushes the other children that the ray meets.
// Nearer children come first, unless any hit will do: then larger ones do, which needs no sorting.
#if NODE_WIDTH == 8

INLINE uint bits_of(Ints met) {
#ifdef __AVX__
    return __builtin_ia32_movmskps256(as_float8(met));
#else
    const int8 bits = met & (int8)(1, 2, 4, 8, 16, 32, 64, 128);
    const int4 four = bits.lo | bits.hi;
    return four.x | four.y | four.z | four.w;
#endif
}

INLINE uint take_lowest(uint* bits) {
    const uint rest = *bits & (*bits - 1);
    const uint lowest = *bits ^ rest;
    *bits = rest;
    return popcount(lowest - 1);
}

INLINE int descend(global const Node* node, Slabs slabs, float t_min, float t_max, bool any_hit, Stack* top) {
    Ints entry;
    uint met = bits_of(meet_children(node, slabs, t_min, t_max, &entry));
    if (met == 0) return pop(top, t_max);
    global const int* references = (global const int*)&node->references;
    const int* distances = (const int*)&entry;
    uint nearest = take_lowest(&met);
    const Stack bottom = *top;
    while (met != 0) {
        uint other = take_lowest(&met);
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
    int4 entry;
    const int4 met = meet_children(node, slabs, t_min, t_max, &entry);
    const bool m0 = met.x, m1 = met.y, m2 = met.z, m3 = met.w;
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
