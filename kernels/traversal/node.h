// Ray-box (slab) tests against all the children of one BVH node, and the choice of which to visit next.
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

// A ray, prepared for slab tests: it crosses the plane x = p at t = p * inv_direction.x + start.x. Pass it by
// pointer: NVIDIA's compiler may take a copy apart into bytes, and put them together again at every node.
typedef struct {
    float3 inv_direction;
    float3 start;
    float3 padding;  // added to every box's extent inside an instance
} SlabRay;

// A direction's component of 0 or -0 becomes this fraction of its largest, which keeps every distance finite.
#define MIN_DIRECTION 0x1p-60f

INLINE SlabRay make_slab_ray(Ray ray) {
    const float3 size = fabs(ray.direction);
    const float3 d = copysign(fmax(size, max_component(size) * MIN_DIRECTION), ray.direction);
    const float3 inv_direction = (float3)(reciprocal(d.x), reciprocal(d.y), reciprocal(d.z));
    const float3 start = -ray.origin * inv_direction;
    const SlabRay slabs = {inv_direction,
                           (float3)(keep_in_register(start.x), keep_in_register(start.y), keep_in_register(start.z)),
                           (float3)(0)};
    return slabs;
}

// The bits of the distances at which the ray enters and leaves each child's slab along one axis.
typedef struct {
    Ints in;
    Ints out;
} Interval;

INLINE Interval intersect_slabs(Floats center, Floats extent, float inv_direction, float start, float padding) {
    if (TWO_LEVEL) extent += padding;
    const Floats middle = mul_add(center, (Floats)(inv_direction), (Floats)(start));
    const Interval interval = {AS_INTS(mul_add(-extent, (Floats)(fabs(inv_direction)), middle)),
                               AS_INTS(mul_add(extent, (Floats)(fabs(inv_direction)), middle))};
    return interval;
}

// The same for each child's box. The ray hits a box if it enters no later than it leaves.
INLINE Interval intersect_children(global const Node* node, const SlabRay* slabs, float t_min, float t_max) {
    const Interval x =
        intersect_slabs(node->x, extents_along(node, 0), slabs->inv_direction.x, slabs->start.x, slabs->padding.x);
    const Interval y =
        intersect_slabs(node->y, extents_along(node, 1), slabs->inv_direction.y, slabs->start.y, slabs->padding.y);
    const Interval z =
        intersect_slabs(node->z, extents_along(node, 2), slabs->inv_direction.z, slabs->start.z, slabs->padding.z);
    const Ints out = min(min(min((Ints)(as_int(t_max)), x.out), y.out), z.out);
    const Interval interval = {max(max(max((Ints)(as_int(t_min)), x.in), y.in), z.in),
                               AS_INTS(AS_FLOATS(out) * BOX_SLACK)};
    return interval;
}

// Each version of `descend` returns the child to visit next, or pops the stack, and pushes the other children that the
// ray hits. Closest-hit rays visit nearer children first. Any-hit rays visit them in the stored order,
// which needs no sorting.
#if NODE_WIDTH == 8

INLINE uint movemask(Ints hit_mask) {
#ifdef __AVX__
    return __builtin_ia32_movmskps256(as_float8(hit_mask));
#else
    const int8 bits = hit_mask & (int8)(1, 2, 4, 8, 16, 32, 64, 128);
    return bits.s0 | bits.s1 | bits.s2 | bits.s3 | bits.s4 | bits.s5 | bits.s6 | bits.s7;
#endif
}

INLINE int descend(global const Node* node, const SlabRay* slabs, float t_min, float t_max, bool any_hit, Stack* top) {
    const Interval interval = intersect_children(node, slabs, t_min, t_max);
    const int8 entry = interval.in;
    uint hit_mask = movemask(entry <= interval.out);
    if (hit_mask == 0) return pop(top, t_max);
    global const int* references = (global const int*)&node->references;
    const int* distances = (const int*)&entry;
    uint nearest = pop_lowest_bit(&hit_mask);
#if STACK_CULLING
    const Stack bottom = *top;
#endif
    while (hit_mask != 0) {
        uint other = pop_lowest_bit(&hit_mask);
        if (!any_hit && distances[other] < distances[nearest]) {
            push(top, references[nearest], distances[nearest]);
            nearest = other;
            continue;
        }
        Stack slot = *top;
#if STACK_CULLING
        for (; slot != bottom && slot[-STACK_STEP].y < distances[other]; slot -= STACK_STEP) *slot = slot[-STACK_STEP];
#endif
        push(&slot, references[other], distances[other]);
        *top += STACK_STEP;
    }
    return references[nearest];
}

#else

// One comparator of a sorting network. Each argument is a distance and a reference.
INLINE void compare_and_swap(int2* a, int2* b) {
    const bool swaps = b->x < a->x;
    const int2 first = (int2)(min(a->x, b->x), swaps ? b->y : a->y);
    *b = (int2)(max(a->x, b->x), swaps ? a->y : b->y);
    *a = first;
}

INLINE int descend(global const Node* node, const SlabRay* slabs, float t_min, float t_max, bool any_hit, Stack* top) {
    const int4 children = node->references;
    const Interval interval = intersect_children(node, slabs, t_min, t_max);
    const int4 entry = interval.in;
    const bool m0 = entry.x <= interval.out.x;
    const bool m1 = entry.y <= interval.out.y;
    const bool m2 = entry.z <= interval.out.z;
    const bool m3 = entry.w <= interval.out.w;
    if (any_hit) {
        if (m3) push(top, children.w, 0);
        if (m2) push(top, children.z, 0);
        if (m1) push(top, children.y, 0);
        return m0 ? children.x : pop(top, t_max);
    }
    const int first = m0 ? children.x : m1 ? children.y : m2 ? children.z : children.w;
    if (!(m0 | m1 | m2 | m3)) return pop(top, t_max);
    // Among scattered rays some lane nearly always has to sort, so an early exit for one hit gains nothing.
    const bool always_sorts = TWO_LEVEL ? false : STEALS + REFILLS != 0;
    if (!always_sorts && !((m0 & m1) | (m2 & m3) | ((m0 | m1) & (m2 | m3)))) return first;

    int2 a = (int2)(m0 ? entry.x : INT_MAX, children.x);
    int2 b = (int2)(m1 ? entry.y : INT_MAX, children.y);
    int2 c = (int2)(m2 ? entry.z : INT_MAX, children.z);
    int2 d = (int2)(m3 ? entry.w : INT_MAX, children.w);
    compare_and_swap(&a, &b);
    compare_and_swap(&c, &d);
    compare_and_swap(&a, &c);
    compare_and_swap(&b, &d);
    compare_and_swap(&b, &c);
    if (d.x != INT_MAX) push(top, d.y, d.x);
    if (c.x != INT_MAX) push(top, c.y, c.x);
    if (!always_sorts || b.x != INT_MAX) push(top, b.y, b.x);
    return a.y;
}

#endif
