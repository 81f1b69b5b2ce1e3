// A ray against one leaf of the tree.
#include "kernels/common/bvh_types.h"
#include "kernels/traversal/filter.h"

// Replaces `best` if the leaf has a nearer hit that counts, and says whether it did.
INLINE bool visit_leaf(const Scene* scene, global const Leaf* leaf, Ray ray, Shear shear, uint stops, Hit* best) {
    const float4 c0 = leaf->corners[0];
    const float4 c1 = leaf->corners[1];
    const float4 c2 = leaf->corners[2];
    const float4 c3 = leaf->corners[3];
    const uint flags = as_uint(c2.w);
    if (!part_stops(scene, as_uint(c1.w), stops)) return false;
    ray.t_min = t_min_for(scene, ray, as_uint(c1.w));
    if (HAS_SPHERES && (flags & LEAF_IS_SPHERE) != 0) {
        const Hit hit = meet_solid_sphere(scene, ray, c0.xyz, c1.x, as_int(c0.w), as_uint(c1.w));
        if (!(hit.t > ray.t_min && is_nearer(hit, *best))) return false;
        *best = hit;
        return true;
    }

    // Four projections and five edges decide for both triangles.
    const float2 p0 = project(ray, shear, c0.xyz);
    const float2 p1 = project(ray, shear, c1.xyz);
    const float2 p2 = project(ray, shear, c2.xyz);
    const float2 p3 = project(ray, shear, c3.xyz);
    const float diagonal = edge_side(p1, p2);
    // An edge agrees with the diagonal if their product is not negative. Where it is 0, the exact test decides.
    float agreement = fmin(edge_side(p0, p1) * diagonal, edge_side(p2, p0) * diagonal);
    float waiting = as_int(c3.w) < 0 ? -1 : fmin(edge_side(p3, p1) * diagonal, edge_side(p2, p3) * diagonal);
    uint order = flags;
    int primitive = as_int(c0.w);
    bool found = false;
    for (bool moves_on = !(agreement >= 0);; moves_on = true) {
        if (moves_on) {  // to the second triangle, and after that to none
            agreement = waiting;
            waiting = -1;
            order = flags >> 8;
            primitive = as_int(c3.w);
        }
        if (!(agreement >= 0)) return found;
        // With its corners in the file's order, a triangle gives the same bits whatever it is paired with.
        const float3 a = leaf->corners[order & 3].xyz;
        const float3 b = leaf->corners[order >> 2 & 3].xyz;
        const float3 c = leaf->corners[order >> 4 & 3].xyz;
        const bool inside = agreement > 0 || passes_through(ray, shear, a, b, c);
        const Hit hit = meet_triangle(ray, a, b, c, primitive);
        if (!(inside && hit.t > ray.t_min && is_nearer(hit, *best))) continue;
        if (is_culled(scene, as_uint(c1.w), ray.direction, a, b, c)) continue;
        if (HAS_CUT_OUTS && (flags & LEAF_IS_CUT_OUT) != 0 && !is_solid_at(scene, hit)) continue;
        *best = hit;
        found = true;
    }
}
