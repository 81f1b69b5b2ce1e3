// A ray packet, for CPUs: 16 rays as a structure of arrays, one in each SIMD lane. The tests here give every ray, bit
// for bit, what those of intersect.h and node.h give it alone.
#include "kernels/traversal/item_rays.h"
#include "kernels/traversal/traverse.h"

#if IS_PACKET

// Without AVX-512, Clang warns of how vectors this wide are passed, although every call is inlined.
#if __has_warning("-Wpsabi")
#pragma clang diagnostic ignored "-Wpsabi"
#endif

// One 3D vector for each ray.
typedef struct {
    float16 x, y, z;
} Vectors;

#define LANE_OF(type, vector, lane) (((type*)&(vector))[lane])
// Oclgrind takes the result of `.hi` for uninitialised.
#define UPPER_HALF(type, vector) LANE_OF(type, vector, 1)

INLINE Vectors vectors_of(float16 x, float16 y, float16 z) {
    const Vectors vectors = {x, y, z};
    return vectors;
}

INLINE Vectors splat(float3 v) {
    return vectors_of((float16)(v.x), (float16)(v.y), (float16)(v.z));
}

INLINE Vectors difference16(Vectors a, Vectors b) {
    return vectors_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

INLINE Vectors fabs16(Vectors v) {
    return vectors_of(fabs(v.x), fabs(v.y), fabs(v.z));
}

INLINE float16 dot16(Vectors a, Vectors b) {
    return mul_add(a.x, b.x, mul_add(a.y, b.y, a.z * b.z));
}

INLINE Vectors cross16(Vectors a, Vectors b) {
    return vectors_of(mul_add(a.y, b.z, -(a.z * b.y)), mul_add(a.z, b.x, -(a.x * b.z)),
                      mul_add(a.x, b.y, -(a.y * b.x)));
}

INLINE Vectors transform16(float3 x, float3 y, float3 z, Vectors v) {
    return vectors_of(dot16(splat(x), v), dot16(splat(y), v), dot16(splat(z), v));
}

INLINE uint movemask16(int16 mask) {
#ifdef __AVX512DQ__
    return __builtin_ia32_cvtd2mask512(mask);
#else
    return movemask(mask.lo) | movemask(UPPER_HALF(int8, mask)) << 8;
#endif
}

// These take no care of NaN, and so are one instruction each.
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

INLINE float max_of_lanes(float16 v) {
    const float8 eight = GREATER(v.lo, UPPER_HALF(float8, v));
    const float4 four = GREATER(eight.lo, UPPER_HALF(float4, eight));
    const float2 two = GREATER(four.lo, UPPER_HALF(float2, four));
    return GREATER(two.x, two.y);
}

typedef struct {
    Vectors origin, direction;
    Vectors shear_x, shear_y;
    float16 t_min;
    // The best hits so far.
    float16 t, u, v;
    int16 primitive, instance;
} Packet;

INLINE void set_shears(Packet* packet) {
    const Vectors d = packet->direction;
    const Vectors size = fabs16(d);
    const int16 is_x_major = size.x > size.y && size.x > size.z;
    const int16 is_y_major = !is_x_major && size.y > size.z;
    const int16 is_z_major = !is_x_major && !is_y_major;
    const float16 scale = -(1 / (is_x_major ? d.x : is_y_major ? d.y : d.z));
    const Vectors slope = {d.x * scale, d.y * scale, d.z * scale};
    const float16 zero = 0;
    const float16 one = 1;
    packet->shear_x = vectors_of(is_x_major ? slope.y : one,
                                 is_x_major   ? one
                                 : is_y_major ? slope.x
                                              : zero,
                                 is_z_major ? slope.x : zero);
    packet->shear_y = vectors_of(is_x_major ? slope.z : zero,
                                 is_x_major   ? zero
                                 : is_y_major ? slope.z
                                              : one,
                                 is_z_major ? slope.y : one);
}

INLINE Hit hit_in_lane(const Packet* packet, uint lane) {
    const Hit hit = {LANE_OF(float, packet->t, lane), LANE_OF(float, packet->u, lane), LANE_OF(float, packet->v, lane),
                     LANE_OF(int, packet->primitive, lane),
                     TWO_LEVEL ? LANE_OF(int, packet->instance, lane) : NO_INSTANCE};
    return hit;
}

INLINE void set_hit_in_lane(Packet* packet, uint lane, Hit hit) {
    LANE_OF(float, packet->t, lane) = hit.t;
    LANE_OF(float, packet->u, lane) = hit.u;
    LANE_OF(float, packet->v, lane) = hit.v;
    LANE_OF(int, packet->primitive, lane) = hit.primitive;
    if (TWO_LEVEL) LANE_OF(int, packet->instance, lane) = hit.instance;
}

INLINE void set_lane(Vectors* vectors, uint lane, float3 v) {
    LANE_OF(float, vectors->x, lane) = v.x;
    LANE_OF(float, vectors->y, lane) = v.y;
    LANE_OF(float, vectors->z, lane) = v.z;
}

INLINE float3 in_lane(const Vectors* vectors, uint lane) {
    return (float3)(LANE_OF(float, vectors->x, lane), LANE_OF(float, vectors->y, lane),
                    LANE_OF(float, vectors->z, lane));
}

typedef struct {
    float16 x, y;
} Points;

INLINE Points project16(const Packet* packet, float4 vertex) {
    const Vectors relative = difference16(splat(vertex.xyz), packet->origin);
    const Points points = {dot16(relative, packet->shear_x), dot16(relative, packet->shear_y)};
    return points;
}

INLINE float16 edge_function16(Points a, Points b) {
    return a.x * b.y - a.y * b.x;
}

// The rays of the mask `inside` pass through the triangle. It becomes the best hit of those to which it is closer.
INLINE void intersect_triangle16(Packet* packet, int16 inside, float3 a, float3 b, float3 c, int primitive,
                                 int instance, bool culls_back) {
    const Vectors direction = packet->direction;
    const Vectors to_a = difference16(splat(a), packet->origin);
    const Vectors ab = splat(b - a);
    const Vectors ac = splat(c - a);
    const Vectors normal = splat(cross3(b - a, c - a));
    const float16 determinant = dot16(normal, direction);
    const float16 inv_determinant = 1 / determinant;

    const float16 inv_length_squared = 1 / dot16(direction, direction);
    const float16 depth_a = dot16(to_a, direction);
    const float16 depth_b = dot16(ab, direction);
    const float16 depth_c = dot16(ac, direction);
    const float16 zero = 0;
    const float16 nearest = (depth_a + LESSER(LESSER(depth_b, zero), depth_c)) * inv_length_squared;
    const float16 farthest = (depth_a + GREATER(GREATER(depth_b, zero), depth_c)) * inv_length_squared;
    const float16 t = fmin(fmax(dot16(normal, to_a) * inv_determinant, nearest), farthest);

    int16 is_lower = (uint)primitive < as_uint16(packet->primitive);
    if (TWO_LEVEL) is_lower |= primitive == packet->primitive && instance < packet->instance;
    int16 wins = inside && t > packet->t_min && (t < packet->t || (t == packet->t && is_lower));
    if (culls_back) wins &= ~(determinant > 0);

    const Vectors moment = cross16(to_a, direction);
    const float16 u = dot16(moment, ac) * inv_determinant;
    const float16 v = -dot16(moment, ab) * inv_determinant;
    packet->t = wins ? t : packet->t;
    packet->u = wins ? fmin(GREATER(u, zero), 1.0f) : packet->u;
    packet->v = wins ? fmin(GREATER(v, zero), 1.0f) : packet->v;
    packet->primitive = wins ? (int16)(primitive) : packet->primitive;
    if (TWO_LEVEL) packet->instance = wins ? (int16)(instance) : packet->instance;
}

// Intersects the rays of the mask `active` with a leaf's triangles. Returns a bit for each ray that is left to
// `intersect_leaf`: one that passes within rounding of an edge, or whose hit a filter must judge.
INLINE uint intersect_leaf16(const Scene* scene, global const Leaf* leaf, int instance, uint ray_mask, int16 active,
                             Packet* packet) {
    const uint flags = as_uint(leaf->corners[2].w);
    const uint part = instance_part(scene, as_uint(leaf->corners[1].w), instance);
    if (HAS_SPHERES && (flags & LEAF_IS_SPHERE) != 0) return movemask16(active);
    if (!matches_ray_mask(scene, part, ray_mask) || is_excluded(scene, part, instance) ||
        is_moved_to_instance(scene, part, instance))
        return 0;
    const Leaf placed = placed_leaf(scene, leaf, instance);
    const Points p0 = project16(packet, placed.corners[0]);
    const Points p1 = project16(packet, placed.corners[1]);
    const Points p2 = project16(packet, placed.corners[2]);
    const Points p3 = project16(packet, placed.corners[3]);
    const float16 diagonal = edge_function16(p1, p2);
    const float16 edges[2][2] = {{edge_function16(p0, p1) * diagonal, edge_function16(p2, p0) * diagonal},
                                 {edge_function16(p3, p1) * diagonal, edge_function16(p2, p3) * diagonal}};
    const bool is_cut_out = HAS_CUT_OUTS != 0 && (flags & LEAF_IS_CUT_OUT) != 0;
    const bool needs_filter = SKIPS_ENDPOINTS + ORDERED_TRANSPARENCY + is_cut_out != 0;
    uint left = 0;
#pragma unroll
    for (int i = 0; i < 2; ++i) {
        const int primitive = as_int(leaf->corners[3 * i].w);
        const uint candidates = primitive < 0 ? 0 : movemask16(active && !(edges[i][0] < 0 || edges[i][1] < 0));
        if (candidates == 0) continue;
        const int16 inside = active && edges[i][0] > 0 && edges[i][1] > 0;
        left |= needs_filter ? candidates : candidates & ~movemask16(inside);
        if (needs_filter) continue;
        const Triangle triangle = triangle_in_leaf(scene, leaf, instance, flags >> 8 * i);
        intersect_triangle16(packet, inside, triangle.a, triangle.b, triangle.c, primitive, instance,
                             is_one_sided(scene, part, instance));
    }
    return left;
}

#endif
