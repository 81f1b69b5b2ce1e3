// Traces a program's rays, which may start or end on a surface and do not hit it there.
#define SKIPS_ENDPOINTS 1
#include "kernels/traversal/ray_list.h"

#define OPEN_SCENE_WITH_ERROR \
    OPEN_SCENE;               \
    Scene with_error = scene; \
    with_error.origin_error = origin_error.xyz

kernel void cast_rays(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, LIST_PARAMETERS, float4 origin_error) {
    OPEN_SCENE_WITH_ERROR;
    OPEN_TREE;
    trace_list(counters, launch, &with_error, &tree, rays, results, count);
    COUNT_COMPLETION;
}

INLINE RoundedTriangle rounded_triangle_of(const Scene* scene, Ray ray, float t, Hit hit) {
    const uint4 corners = triangle_of(scene, hit.primitive, hit.instance);
    return rounded_triangle(
        scene, ray, t, vertex_of(scene, corners.x, hit.instance).xyz, vertex_of(scene, corners.y, hit.instance).xyz,
        vertex_of(scene, corners.z, hit.instance).xyz, scene->vertices[corners.x].xyz, hit.instance);
}

// Moves the ray's start or its end, and keeps the other.
INLINE void move_endpoint(Ray* ray, bool is_end, float3 offset) {
    const float3 turn = offset * ((is_end ? 1 : -1) / (ray->t_max - ray->t_min));
    ray->origin += (is_end ? (float3)(0) : offset) - ray->t_min * turn;
    ray->direction += turn;
}

// The offset that lifts an endpoint to the ray's side of the faces which the ray skims from there to the hit, or zero.
// Short rays find those faces: from four sides, and on either side of the halfway point, because a ray along an edge
// skims two faces and may lie just outside both.
INLINE float3 lift_off_skimmed_faces(const Scene* scene, const Tree* tree, Stack stack, Ray ray, Hit hit, bool is_end) {
    const RoundedTriangle blocker = rounded_triangle_of(scene, ray, hit.t, hit);
    const float reach = 3 * error_radius(&blocker, ray);
    // A grazing hit's own t is too coarse on a sliver.
    const RayOverPlane over_blocker = ray_over_plane(&blocker, ray);
    const float t = -over_blocker.height / over_blocker.slope;
    const float3 halfway = along(ray.origin, ray.direction, (t + (is_end ? ray.t_max : ray.t_min)) / 2);
    float3 across = from_local_frame(unit(ray.direction), (float3)(1, 0, 0));
    float3 lift = 0;
    for (int side = 0; side < 8; ++side) {
        const float3 beside = along(halfway, across, (side < 4 ? reach : -reach) / 8);
        across = cross3(unit(ray.direction), across);
        const Ray short_ray = {along(beside, across, -reach), across, 0, 2 * reach};
        TraversalLog visits = {0};
        const Hit face = traverse_with_stack(stack, scene, tree, short_ray, STOPS, false, &visits);
        if (face.primitive < 0 || is_sphere(scene, face.primitive)) continue;
        const RoundedTriangle skimmed = rounded_triangle_of(scene, ray, hit.t, face);
        const RayOverPlane over = ray_over_plane(&skimmed, ray);
        const float tolerance = endpoint_tolerance(&over, ray, is_end);
        const bool is_skimmed =
            is_endpoint_in_plane(&over, ray, is_end) && fabs(fma(over.slope, t, over.height)) <= tolerance;
        if (!is_skimmed || over.slope == 0) continue;
        const float3 up = (over.slope > 0) != is_end ? over.normal : -over.normal;
        lift = along(lift, up, fmax(tolerance - dot3(lift, up), 0.0f) / dot3(up, up));
    }
    return lift;
}

ITEM_FUNCTION Hit recast(Scene scene, Tree tree, Ray ray, Hit hit) {
    OPEN_STACK(stack, tree.stacks);
    // The start, the end, and the start again, because an any-hit ray may have found the hit near its end first.
    for (int turn = 0; turn < 3 && signbit(hit.u); ++turn) {
        const bool is_end = turn == 1;
        if (is_end && ray.t_max == INFINITY) break;
        const float3 lift = lift_off_skimmed_faces(&scene, &tree, stack, ray, hit, is_end);
        if (sum_of_magnitudes(lift) == 0) continue;
        move_endpoint(&ray, is_end, lift);
        TraversalLog visits = {0};
        hit = traverse_with_stack(stack, &scene, &tree, ray, STOPS, ANY_HIT, &visits);
    }
    hit.u = fabs(hit.u);
    return hit;
}

// A grazing ray that rounding starts just under its face can stay there as far as the face's edge, and hit the next
// face from behind. This traces such rays again from above the face. It takes only the rays whose hits `cast_rays` has
// marked as near an edge, and it clears their mark.
kernel void recast_rays(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, global const RayRecord* restrict rays,
                        global Hit* restrict hits, float4 origin_error) {
    if (HAS_WORK && signbit(load_hit(hits, ITEM.x).u)) {
        OPEN_SCENE_WITH_ERROR;
        OPEN_TREE;
        const Hit hit = recast(with_error, tree, ray_of(rays[ITEM.x]), load_hit(hits, ITEM.x));
        store_hit(hits, ITEM.x, hit);
    }
    COUNT_COMPLETION;
}
