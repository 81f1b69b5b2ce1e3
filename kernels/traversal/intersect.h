// Ray-triangle and ray-sphere intersection. Every tracer uses these tests and no others.
#include "kernels/common/math.h"
#include "kernels/common/ray_types.h"

// With SKIPS_ENDPOINTS, a ray that starts or ends on a surface does not hit it there; see endpoints.h.
#ifndef SKIPS_ENDPOINTS
#define SKIPS_ENDPOINTS 0
#endif

// Hits count when t_min < t <= t_max.
typedef struct {
    float3 origin;
    float3 direction;
    float t_min;
    float t_max;
    float t_min_glass;  // with ORDERED_TRANSPARENCY, glass counts only beyond this
    // With SKIPS_ENDPOINTS, the t by which the host has advanced a distant origin. A record has it as a negative t_min.
    float advance;
} Ray;

INLINE Ray ray_of(RayRecord record) {
    Ray ray = {record.origin.xyz, record.direction.xyz, record.origin.w > 0 ? record.origin.w : 0, record.direction.w};
    if (SKIPS_ENDPOINTS) ray.advance = ray.t_min - record.origin.w;
    return ray;
}

INLINE RayRecord record_of(Ray ray) {
    const RayRecord record = {with_w(ray.origin, ray.t_min), with_w(ray.direction, ray.t_max)};
    return record;
}

INLINE bool has_length(Ray ray) {
    return ray.t_max > ray.t_min;
}

INLINE Hit make_hit(float t, float u, float v, int primitive) {
    const Hit hit = {t, u, v, primitive, NO_INSTANCE};
    return hit;
}

INLINE Hit miss(void) {
    return make_hit(INFINITY, 0, 0, -1);
}

// Without a TLAS, a stored hit has no instance.
#define STORED_HIT_BYTES (TWO_LEVEL ? sizeof(Hit) : sizeof(float4))

INLINE global const void* stored_hit(global const Hit* hits, uint index) {
    return (global const char*)hits + index * STORED_HIT_BYTES;
}

INLINE Hit load_hit(global const Hit* hits, uint index) {
    if (TWO_LEVEL) return hits[index];
    const float4 words = *(global const float4*)stored_hit(hits, index);
    return make_hit(words.x, words.y, words.z, as_int(words.w));
}

INLINE void store_hit(global Hit* hits, uint index, Hit hit) {
    if (TWO_LEVEL) {
        hits[index] = hit;
    } else {
        ((global float4*)hits)[index] = (float4)(hit.t, hit.u, hit.v, as_float(hit.primitive));
    }
}

// Of two hits at one distance the lower primitive wins, and then the lower instance, so the order of the tests does not
// matter. Compared as unsigned, a miss has the highest primitive.
INLINE bool is_closer(Hit a, Hit b) {
    bool is_lower = (uint)a.primitive < (uint)b.primitive;
    if (TWO_LEVEL) is_lower = is_lower || (a.primitive == b.primitive && a.instance < b.instance);
    return a.t < b.t || (a.t == b.t && is_lower);
}

INLINE bool is_same_surface(Hit a, Hit b) {
    return a.primitive == b.primitive && a.instance == b.instance;
}

// The rows of a transform that shears space until the ray is a point (Woop, Benthin and Wald, "Watertight Ray/Triangle
// Intersection", 2013). As rows, they need no choice of axis for each vertex.
typedef struct {
    float3 x;
    float3 y;
} Shear;

INLINE Shear shear_of(float3 d) {
    // Vector conditions compile to selects. Scalar ones become branches, which a CPU mispredicts on scattered rays.
    const float3 x = d.x;
    const float3 y = d.y;
    const float3 z = d.z;
    const int3 is_x_major = (fabs(x) > fabs(y)) & (fabs(x) > fabs(z));
    const int3 is_y_major = fabs(y) > fabs(z);
    const float3 slope = d * -reciprocal((is_x_major ? x : is_y_major ? y : z).x);
    const Shear shear = {
        is_x_major   ? (float3)(slope.y, 1, 0)
        : is_y_major ? (float3)(1, slope.x, 0)
                     : (float3)(1, 0, slope.x),
        is_x_major   ? (float3)(slope.z, 0, 1)
        : is_y_major ? (float3)(0, slope.z, 1)
                     : (float3)(0, 1, slope.y),
    };
    return shear;
}

// Projects a vertex into the ray's sheared plane. It lands on the same point for every triangle that shares it.
INLINE float2 project(Ray ray, Shear shear, float3 vertex) {
    const float3 relative = vertex - ray.origin;
    return (float2)(dot3(relative, shear.x), dot3(relative, shear.y));
}

// Which side of the edge the ray passes. Rounding is monotonic, so the sign is right unless the result is 0.
INLINE float edge_function(float2 a, float2 b) {
    return a.x * b.y - a.y * b.x;
}

// The edge function, with a tie broken by the products' rounding errors. The sign is always right.
INLINE float exact_edge_function(float2 a, float2 b) {
    const float left = a.x * b.y;
    const float right = a.y * b.x;
    return left != right ? left - right : fma(a.x, b.y, -left) - fma(a.y, b.x, -right);
}

// The watertight inside test. A ray through an edge or a vertex passes through every triangle that has it.
INLINE bool passes_through(Ray ray, Shear shear, float3 a, float3 b, float3 c) {
    const float2 pa = project(ray, shear, a);
    const float2 pb = project(ray, shear, b);
    const float2 pc = project(ray, shear, c);
    const float3 sides =
        (float3)(exact_edge_function(pa, pb), exact_edge_function(pb, pc), exact_edge_function(pc, pa));
    return (min_component(sides) < 0) != (max_component(sides) > 0);
}

// The distance and barycentrics of the hit, for a ray that is known to pass through the triangle. The distance comes
// from the plane's equation, whose error does not grow with the triangle's size along the axes that the normal lacks: a
// floor of 100 km still has exact contact shadows. For a sliver or a grazing ray that equation can give anything, so
// the corners' distances bound it.
INLINE Hit intersect_triangle(Ray ray, float3 a, float3 b, float3 c, int primitive) {
    const float3 to_a = a - ray.origin;
    const float3 ab = b - a;
    const float3 ac = c - a;
    const float3 normal = cross3(ab, ac);
    const float inv_determinant = reciprocal(dot3(normal, ray.direction));
    const float3 moment = cross3(to_a, ray.direction);

    const float inv_length_squared = reciprocal(dot3(ray.direction, ray.direction));
    const float depth_a = dot3(to_a, ray.direction);
    const float3 depth_axis = (float3)(0, dot3(ab, ray.direction), dot3(ac, ray.direction));
    const float t =
        fmin(fmax(dot3(normal, to_a) * inv_determinant, (depth_a + min_component(depth_axis)) * inv_length_squared),
             (depth_a + max_component(depth_axis)) * inv_length_squared);
    return make_hit(t, saturate(dot3(moment, ac) * inv_determinant), saturate(-dot3(moment, ab) * inv_determinant),
                    primitive);
}

// The closer intersection beyond t_min. Its t is NaN for a miss. The form keeps its precision for small, far spheres
// and for large, near ones (Haines et al., "Precision Improvements for Ray/Sphere Intersection", 2019).
INLINE Hit intersect_sphere(Ray ray, float3 center, float radius, int primitive) {
    const float3 to_center = center - ray.origin;
    const float inv_length_squared = 1 / dot3(ray.direction, ray.direction);
    const float closest = dot3(to_center, ray.direction) * inv_length_squared;
    const float3 perpendicular = along(to_center, ray.direction, -closest);
    const float discriminant = fma(radius, radius, -dot3(perpendicular, perpendicular));
    if (!(discriminant >= 0)) return make_hit(NAN, 0, 0, primitive);
    const float farther = closest + copysign(sqrt(discriminant * inv_length_squared), closest);
    const float other = fma(-radius, radius, dot3(to_center, to_center)) * inv_length_squared / farther;
    const float entry = fmin(farther, other);
    return make_hit(entry > ray.t_min ? entry : fmax(farther, other), 0, 0, primitive);
}
