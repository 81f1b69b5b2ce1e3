// Avoids self-intersection for a ray whose surface is not known, and which therefore cannot be offset from it. A hit is
// rejected if the ray stays within rounding of the surface from one of its endpoints to that hit. The test measures
// heights above the surface and not distances along the ray, so it holds for grazing rays too. docs/architecture.md
// derives the bounds.
#include "kernels/common/scene.h"
#include "kernels/traversal/intersect.h"

INLINE float sum_of_magnitudes(float3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

// The error along each axis of the point at `t`, or of a hit there.
INLINE float3 ray_point_error(const Scene* scene, Ray ray, float t) {
    const float3 error = along(scene->origin_error, fabs(ray.origin), ORIGIN_ROUNDINGS * ROUNDOFF);
    return along(error, fabs(ray.direction), 8 * ROUNDOFF * t);
}

// What the ray's end adds to that: a rounded direction has strayed over the way that the host has advanced the origin.
INLINE float3 advance_error(Ray ray) {
    return 2 * ROUNDOFF * ray.advance * fabs(ray.direction);
}

// The error along each axis of a vertex in world space.
INLINE float3 vertex_error(const Scene* scene, float3 stored, int instance) {
    const float3 size = fabs(stored);
    if (!is_instanced(instance)) return ROUNDOFF * size;
    global const float4* rows = instance_of(scene, instance)->to_world;
    return 5 * ROUNDOFF *
           (float3)(affine(fabs(rows[0]), size), affine(fabs(rows[1]), size), affine(fabs(rows[2]), size));
}

// The cross product, with each component right to two roundings however much its terms cancel (Kahan's difference of
// products). A sliver's normal is then as exact as any other.
INLINE float3 accurate_cross(float3 a, float3 b) {
    return cross3(a, b) -
           (float3)(fma(a.z, b.y, -(a.z * b.y)), fma(a.x, b.z, -(a.x * b.z)), fma(a.y, b.x, -(a.y * b.x)));
}

// A triangle, and its error along each axis together with that of a ray which meets it.
typedef struct {
    float3 a;
    float3 ab;
    float3 ac;
    float3 error;
} RoundedTriangle;

// `t` is about where the ray meets it, and `stored_a` is the first vertex before its instance's transform.
INLINE RoundedTriangle rounded_triangle(const Scene* scene, Ray ray, float t, float3 a, float3 b, float3 c,
                                        float3 stored_a, int instance) {
    const float3 error = vertex_error(scene, stored_a, instance) + ray_point_error(scene, ray, t);
    const RoundedTriangle triangle = {a, b - a, c - a, along(error, fabs(b - a) + fabs(c - a), 8 * ROUNDOFF)};
    return triangle;
}

// An upper bound on the error in any direction.
INLINE float error_radius(const RoundedTriangle* triangle, Ray ray) {
    return sum_of_magnitudes(triangle->error + advance_error(ray));
}

// How a ray lies to a triangle's plane. Heights are in multiples of `normal`.
typedef struct {
    float3 normal;  // scaled so that the bounds cannot underflow in a tiny scene
    float3 error;
    float height;  // of the ray's origin
    float slope;
} RayOverPlane;

INLINE RayOverPlane ray_over_plane(const RoundedTriangle* triangle, Ray ray) {
    const float3 area_normal = accurate_cross(triangle->ab, triangle->ac);
    const float3 normal = area_normal * reciprocal(sum_of_magnitudes(area_normal));
    const RayOverPlane over = {normal, triangle->error, dot3(normal, ray.origin - triangle->a),
                               dot3(normal, ray.direction)};
    return over;
}

// The height within which the ray's start, or its end, counts as in the plane.
INLINE float endpoint_tolerance(const RayOverPlane* over, Ray ray, bool is_end) {
    return dot3(fabs(over->normal), is_end ? over->error + advance_error(ray) : over->error);
}

INLINE bool is_endpoint_in_plane(const RayOverPlane* over, Ray ray, bool is_end) {
    return fabs(fma(over->slope, is_end ? ray.t_max : ray.t_min, over->height)) <=
           endpoint_tolerance(over, ray, is_end);
}

// Whether the hit counts, which it does unless the ray starts or ends in the triangle's plane. If the ray may pass
// within rounding of an edge, this sets the sign of the hit's u, so that `recast_rays` takes a closer look.
INLINE bool passes_endpoint_test(const RoundedTriangle* triangle, Ray ray, Hit* hit) {
    const float determinant = fabs(dot3(cross3(triangle->ab, triangle->ac), ray.direction));
    const float radius = error_radius(triangle, ray);
    const float3 weights = (float3)(1 - hit->u - hit->v, hit->u, hit->v);
    // Nearly all hits pass this coarse test, whose determinant the intersection has already computed.
    const float span = sum_of_magnitudes(fabs(triangle->ab) + fabs(triangle->ac));
    const float to_edge = min(min(weights.y, weights.z), weights.x);
    const float to_endpoint = min(hit->t - ray.t_min, min(ray.t_max, MAXFLOAT) - hit->t);
    if (to_edge * determinant > radius * span * sum_of_magnitudes(ray.direction) &&
        to_endpoint * determinant > 2 * radius * span * span)
        return true;

    // The lengths of the edges opposite each vertex, as seen along the ray. The first weight has the others' errors, so
    // it gets the sum of their edges.
    const float seen_ac = sum_of_magnitudes(cross3(triangle->ac, ray.direction));
    const float seen_ab = sum_of_magnitudes(cross3(triangle->ab, ray.direction));
    const float3 edges = (float3)(seen_ac + seen_ab, seen_ac, seen_ab);
    if (min_component(weights * determinant - radius * edges) <= 0) hit->u = -fabs(hit->u);
    const RayOverPlane over = ray_over_plane(triangle, ray);
    // A grazing hit's t on a sliver can be so coarse that the ray crosses the plane outside its range.
    const float t = -over.height / over.slope;
    return !(t < ray.t_min || t > ray.t_max || is_endpoint_in_plane(&over, ray, false) ||
             is_endpoint_in_plane(&over, ray, true));
}

INLINE bool is_on_sphere(const Scene* scene, Ray ray, float t, float4 sphere, float3 more_error) {
    const float3 outward = along(ray.origin - sphere.xyz, ray.direction, t);
    const float3 error = along(ray_point_error(scene, ray, t) + more_error, fabs(sphere.xyz), ROUNDOFF);
    const float distance = length3(outward);
    return distance < 2 * sphere.w &&
           fabs(distance - sphere.w) <= dot3(fabs(outward), error) / distance + 12 * ROUNDOFF * sphere.w;
}

// Whether the ray stays on the sphere from its start or its end to the hit at `t`. A ray from the surface through the
// inside leaves it halfway, and so does hit the far side.
INLINE bool has_endpoint_on_sphere(const Scene* scene, Ray ray, float t, float4 sphere) {
    const float3 strayed = advance_error(ray);
    return (is_on_sphere(scene, ray, ray.t_min, sphere, 0) &&
            is_on_sphere(scene, ray, (ray.t_min + t) / 2, sphere, 0)) ||
           (is_on_sphere(scene, ray, ray.t_max, sphere, strayed) &&
            is_on_sphere(scene, ray, (t + ray.t_max) / 2, sphere, strayed));
}

// The first intersection with the sphere that is at neither endpoint. Its t is NaN if there is none.
INLINE Hit intersect_sphere_between_endpoints(const Scene* scene, Ray ray, float4 sphere, int primitive) {
    Hit hit = intersect_sphere(ray, sphere.xyz, sphere.w, primitive);
    if (!(hit.t > ray.t_min && has_endpoint_on_sphere(scene, ray, hit.t, sphere))) return hit;
    Ray rest = ray;
    rest.t_min = hit.t;
    hit = intersect_sphere(rest, sphere.xyz, sphere.w, primitive);
    if (!(hit.t > rest.t_min) || has_endpoint_on_sphere(scene, ray, hit.t, sphere)) hit.t = NAN;
    return hit;
}
