// Finds which lights each pixel's surface sees, by any-hit shadow rays. The tally is the number of rays cast.
#include "kernels/integrators/own_pixels.h"
#include "kernels/lights/shadow_ray.h"

// Says whether the pixel sees a surface.
INLINE bool find_surface(const Scene* scene, const Frame* frame, uint2 pixel, Hit hit, Surface* surface) {
    const Ray camera_ray = primary_ray(frame, pixel);
    hit = with_ground(frame, camera_ray, hit);
    if (hit.primitive >= 0) *surface = surface_or_ground_at(scene, frame, camera_ray, hit);
    return hit.primitive >= 0;
}

kernel void trace_shadows(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, Frame frame, uint2 size,
                          LIGHT_PARAMETERS, global const Hit* restrict hits, global uint* restrict visibility) {
    OPEN_TALLY;
    OPEN_SCENE;
    OPEN_LIGHTS;
    OPEN_TREE;
    uint ray_count = 0;
    Surface surface;
#if ONE_LIGHT
    // With one light, nothing of the surface is needed once the ray is made, which frees many registers.
    const bool has_input = INPUT_IS_COMPLETE;
    Ray rays[RAYS_PER_ITEM];
    Hit blockers[RAYS_PER_ITEM];
    uint facing = 0;
    FOR_EACH_RAY (i) {
        const Ray none = {(float3)(0), (float3)(1), 0, 0};
        const uint2 pixel = pixel_of(&frame, OWN_PIXEL(i));
        rays[i] = none;
        if (!has_input || !lies_within(OWN_PIXEL(i), size) ||
            !find_surface(&scene, &frame, pixel, load_hit(hits, index_within(OWN_PIXEL(i), size)), &surface))
            continue;
        const LightSample light = light_for_pixel(&frame, &lights, 0, pixel, &surface);
        if (verdict_without_ray(&surface, light) != VERDICT_LIT) continue;
        const Ray ray = shadow_ray(&surface, light);
        ++ray_count;
        if (is_blocked_by_ground(&frame, ray)) continue;
        rays[i] = ray;
        facing |= 1U << i;
    }
    traverse_all(&scene, &tree, rays, PART_STOPS_LIGHT, true, blockers);
    FOR_EACH_RAY (i) {
        if (has_input && lies_within(OWN_PIXEL(i), size))
            visibility[index_within(OWN_PIXEL(i), size)] = blockers[i].primitive < 0 ? facing >> i & 1 : 0;
    }
#else
    const uint2 pixel = pixel_of(&frame, ITEM);
    if (HAS_WORK && find_surface(&scene, &frame, pixel, load_hit(hits, ITEM_INDEX), &surface)) {
        uint word = 0;
        for (uint i = 0; i < frame.light_count; ++i) {
            const LightSample light = light_for_pixel(&frame, &lights, i, pixel, &surface);
            if (verdict_without_ray(&surface, light) == VERDICT_LIT) {
                TraversalLog visits = {0};
                const Ray ray = shadow_ray(&surface, light);
                if (!is_blocked_by_ground(&frame, ray) &&
                    traverse(&scene, &tree, ray, PART_STOPS_LIGHT, true, &visits).primitive < 0)
                    word |= 1U << i % 32;
                ++ray_count;
            }
            if (i % 32 == 31 || i + 1 == frame.light_count) {
                visibility[visibility_word(i, ITEM_INDEX, size.x * size.y)] = word;
                word = 0;
            }
        }
    }
#endif
    COUNT_COMPLETION_WITH_TALLY(ray_count);
}
