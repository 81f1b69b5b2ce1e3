// Intersects a ray with one leaf of the BVH.
#include "kernels/common/bvh_types.h"
#include "kernels/traversal/endpoints.h"
#include "kernels/traversal/filter.h"

typedef struct {
    float3 a, b, c;
} Triangle;

// `order` has the triangle's byte of the leaf's flags. With its corners in the file's order, a triangle gives the same
// bits whatever it is paired with.
INLINE Triangle triangle_in_leaf(const Scene* scene, global const Leaf* leaf, int instance, uint order) {
    const uint swap = is_mirrored(scene, instance) ? 2 : 0;
    float4 corners[] = {leaf->corners[order & 3], leaf->corners[order >> (2 + swap) & 3],
                        leaf->corners[order >> (4 - swap) & 3]};
    to_world_space(scene, instance, corners, 3);
    const Triangle triangle = {corners[0].xyz, corners[1].xyz, corners[2].xyz};
    return triangle;
}

// The ray's shear, for the rare exact test. A beam is short of registers, so it computes that anew.
INLINE Shear shear_again(Ray ray, Shear shear) {
#if BEAMS && HAS_PTX
    return shear_of(kept_in_registers(ray.direction));
#else
    return shear;
#endif
}

// Replaces `best` if the leaf has a closer hit that passes the filter, and says whether it did.
INLINE bool intersect_leaf(const Scene* scene, global const Leaf* leaf, int instance, Ray ray, Shear shear,
                           uint ray_mask, Hit* best) {
    const Leaf placed = placed_leaf(scene, leaf, instance);
    const float4 c0 = placed.corners[0];
    const float4 c1 = placed.corners[1];
    const float4 c2 = placed.corners[2];
    const float4 c3 = placed.corners[3];
    const uint flags = as_uint(c2.w);
    const uint part = instance_part(scene, as_uint(c1.w), instance);
    if (!matches_ray_mask(scene, part, ray_mask) || is_excluded(scene, part, instance)) return false;
    ray.t_min = t_min_for(scene, ray, part);
    if (HAS_SPHERES && (flags & LEAF_IS_SPHERE) != 0) {
        // The list of spheres has their current positions, which a leaf may not.
        const float4 sphere = TWO_LEVEL ? sphere_of(scene, as_int(c0.w)) : with_w(c0.xyz, c1.x);
        const Hit hit = SKIPS_ENDPOINTS
                            ? intersect_sphere_between_endpoints(scene, ray, sphere, as_int(c0.w))
                            : intersect_sphere_with_alpha(scene, ray, sphere.xyz, sphere.w, as_int(c0.w), part);
        if (!(hit.t > ray.t_min && is_closer(hit, *best)) || is_moved_to_instance(scene, part, instance)) return false;
        *best = hit;
        return true;
    }

    // Four projections and five edge functions decide for both triangles.
    const float2 p0 = project(ray, shear, c0.xyz);
    const float2 p1 = project(ray, shear, c1.xyz);
    const float2 p2 = project(ray, shear, c2.xyz);
    const float2 p3 = project(ray, shear, c3.xyz);
    const float diagonal = edge_function(p1, p2);
    // An edge agrees with the diagonal if their product is not negative. Where it is 0, the exact test decides.
    float agreement = fmin(edge_function(p0, p1) * diagonal, edge_function(p2, p0) * diagonal);
    float second_agreement =
        as_int(c3.w) < 0 ? -1 : fmin(edge_function(p3, p1) * diagonal, edge_function(p2, p3) * diagonal);
    uint order = flags;
    int primitive = as_int(c0.w);
    bool found = false;
    for (bool advances = !(agreement >= 0);; advances = true) {
        if (advances) {  // to the second triangle, and after that to none
            agreement = second_agreement;
            second_agreement = -1;
            order = flags >> 8;
            primitive = as_int(c3.w);
        }
        if (!(agreement >= 0)) return found;
        const Triangle corners = triangle_in_leaf(scene, leaf, instance, order);
        const float3 a = corners.a;
        const float3 b = corners.b;
        const float3 c = corners.c;
        const bool inside = agreement > 0 || passes_through(ray, shear_again(ray, shear), a, b, c);
        Hit hit = intersect_triangle(ray, a, b, c, primitive);
        hit.instance = instance;
        if (!(inside && hit.t > ray.t_min && is_closer(hit, *best)) || is_skipped(scene, primitive, instance)) continue;
        if (is_moved_to_instance(scene, part, instance) || is_culled(scene, part, instance, ray.direction, a, b, c))
            continue;
        if (HAS_CUT_OUTS && (flags & LEAF_IS_CUT_OUT) != 0 && !passes_alpha_test(scene, hit)) continue;
#if SKIPS_ENDPOINTS
        const RoundedTriangle triangle =
            rounded_triangle(scene, ray, hit.t, a, b, c, leaf->corners[order & 3].xyz, instance);
        if (!passes_endpoint_test(&triangle, ray, &hit)) continue;
#endif
        *best = hit;
        found = true;
    }
}
