// Brute force: tests every ray against every primitive from `first` to `end`, in each of a range of instances or as
// stored, with no BVH. The work-items along z divide one ray's primitives among them, and then reduce their hits in
// local memory.
#include "kernels/common/launch.h"
#include "kernels/traversal/filter.h"

INLINE Hit intersect_primitive(const Scene* scene, Ray ray, Shear shear, uint primitive, int instance) {
    const uint4 corners = triangle_of(scene, primitive, instance);
    // This is read first. If it is read any later, the vectoriser of Intel's CPU runtime reads it for lanes that have
    // left, and crashes.
    const bool is_cut_out = HAS_CUT_OUTS != 0 && (scene->parts[corners.w].flags & PART_IS_CUT_OUT) != 0;
    if ((flags_of(scene, corners.w, instance) & STOPS) == 0 || is_moved_to_instance(scene, corners.w, instance))
        return miss();
    if (is_sphere(scene, primitive)) {
        const float4 sphere = sphere_of(scene, primitive);
        return intersect_sphere_with_alpha(scene, ray, sphere.xyz, sphere.w, primitive, corners.w);
    }
    const float3 a = vertex_of(scene, corners.x, instance).xyz;
    const float3 b = vertex_of(scene, corners.y, instance).xyz;
    const float3 c = vertex_of(scene, corners.z, instance).xyz;
    if (!passes_through(ray, shear, a, b, c) || is_culled(scene, corners.w, instance, ray.direction, a, b, c))
        return miss();
    Hit hit = intersect_triangle(ray, a, b, c, primitive);
    hit.instance = instance;
    return is_cut_out && !passes_alpha_test(scene, hit) ? miss() : hit;
}

kernel void trace_exhaustively(LAUNCH_PARAMETERS, SCENE_PARAMETERS, global const RayRecord* restrict rays,
                               global Hit* restrict hits, uint adds_to_hits, uint first, uint end, int first_instance,
                               uint instance_count, local Hit* found) {
    const bool has_work = HAS_WORK;
    const uint layer = get_local_id(2);
    const uint layers = get_local_size(2);
    Hit best = miss();
    if (has_work) {
        OPEN_SCENE;
        const Ray ray = ray_of(rays[ITEM_INDEX]);
        const Shear shear = shear_of(ray.direction);
        if (adds_to_hits) best = load_hit(hits, ITEM_INDEX);
        const uint tests = (end - first) * instance_count;
        for (uint i = layer; i < tests && ray.t_max > ray.t_min; i += layers) {
            if (ANY_HIT != 0 && best.primitive >= 0) break;
            const uint instance_offset = TWO_LEVEL ? i / (end - first) : 0;
            const Hit hit = intersect_primitive(&scene, ray, shear, first + i - instance_offset * (end - first),
                                                first_instance + (int)instance_offset);
            if (hit.primitive >= 0 && hit.t > ray.t_min && hit.t <= ray.t_max && is_closer(hit, best)) best = hit;
        }
    }

    // Each round folds the upper half of the layers onto the lower. Rounding up makes any number of layers work.
    const uint slot = index_in_group();
    const uint per_layer = get_local_size(0) * get_local_size(1);
    found[slot] = best;
    for (uint remaining = layers; remaining > 1; remaining = (remaining + 1) / 2) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        const uint step = (remaining + 1) / 2;
        if (layer + step < remaining && is_closer(found[slot + step * per_layer], found[slot])) {
            found[slot] = found[slot + step * per_layer];
        }
    }
    if (has_work && layer == 0) store_hit(hits, ITEM_INDEX, found[slot]);
    COUNT_COMPLETION;
}
