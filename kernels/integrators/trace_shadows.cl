// Finds which lights each pixel's surface sees, by any-hit shadow rays. The tally is the number of rays cast.
#define CACHES_BLOCKERS (SEVERAL_LIGHTS && RAYS_PER_ITEM == 1)
#define NAMES_LEAVES CACHES_BLOCKERS
#include "kernels/integrators/own_pixels.h"
#include "kernels/integrators/own_surfaces.h"
#include "kernels/lights/shadow_ray.h"
#include "kernels/traversal/beam_traversal.h"
#include "kernels/traversal/blocker_cache.h"

// Returns the number of rays cast.
ITEM_FUNCTION uint find_visibility(Scene scene, Tree tree, Lights lights, const Frame* restrict frame, uint2 size,
                                   uint2 item, local BlockerCache* cache, global const Hit* hits,
                                   global uint* visibility) {
    Ray rays[RAYS_PER_ITEM];
    make_primary_rays(frame, item, rays);
    Hit seen[RAYS_PER_ITEM];
    load_own_hits(frame, size, item, rays, hits, seen);
    OwnFacets facets;
    Surface surfaces[RAYS_PER_ITEM];
    find_surfaces(&scene, frame, rays, seen, &facets, surfaces);
    uint may_cast = 0;
    FOR_EACH_RAY (i) {
        if (seen[i].primitive < 0) continue;
#if IS_CPU_BATCH && !SEVERAL_LIGHTS
        // A packet need not complete the surfaces that face away from its only light.
        const uint2 pixel = pixel_of(frame, OWN_PIXEL(i));
        if (!faces_light(surfaces + i, light_for_pixel(frame, &lights, 0, pixel, surfaces + i))) continue;
#endif
        may_cast |= 1U << i;
    }
    complete_surfaces(&scene, frame, rays, seen, &facets, may_cast, surfaces);
    // With one light, nothing of a surface is needed once its ray is made, which frees many registers.
    const uint light_count = SEVERAL_LIGHTS ? frame->light_count : 1;
    uint ray_count = 0;
    for (uint first = 0; first < light_count; first += 32) {
        const uint count = min(light_count - first, 32U);
        uint words[RAYS_PER_ITEM] = {0};
        uint bit = CACHES_BLOCKERS ? first_light_of_item(count) : 0;
        for (uint turn = 0; turn < count; ++turn) {
            bit = (bit == 0 ? count : bit) - 1;
            uint facing = 0;
            FOR_EACH_RAY (i) {
                const Ray none = {(float3)(0), (float3)(1), 0, 0};
                rays[i] = none;
                if ((may_cast >> i & 1) == 0) continue;
                const LightSample light =
                    light_for_pixel(frame, &lights, first + bit, pixel_of(frame, OWN_PIXEL(i)), surfaces + i);
                if (verdict_without_ray(surfaces + i, light) != VERDICT_LIT) continue;
                const Ray ray = shadow_ray(surfaces + i, light);
                ++ray_count;
                if (is_blocked_by_ground(frame, ray)) continue;
                rays[i] = ray;
                facing |= 1U << i;
            }
#if CACHES_BLOCKERS
            words[0] |= is_ray_blocked(&scene, &tree, cache, bit, rays) ? 0 : facing << bit;
#else
            Hit blockers[RAYS_PER_ITEM];
            traverse_all(&scene, &tree, rays, PART_STOPS_LIGHT, true, blockers);
            FOR_EACH_RAY (i) words[i] |= blockers[i].primitive < 0 ? (facing >> i & 1) << bit : 0;
#endif
        }
        FOR_EACH_RAY (i) {
            if (lies_within(OWN_PIXEL(i), size))
                visibility[visibility_word(first, index_within(OWN_PIXEL(i), size), size.x * size.y)] = words[i];
        }
    }
    return ray_count;
}

kernel void trace_shadows(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, Frame frame, uint2 size,
                          LIGHT_PARAMETERS, global const Hit* restrict hits, global uint* restrict visibility) {
#if CACHES_BLOCKERS
    local BlockerCache cache[1];
    clear_blockers(cache);
#else
    local BlockerCache* cache = 0;
#endif
    OPEN_TALLY;
    OPEN_SCENE;
    OPEN_LIGHTS;
    OPEN_TREE;
    const uint2 traced = INPUT_IS_COMPLETE ? size : (uint2)(0);
    const uint ray_count =
        CALLS_ITEM_FUNCTION ? find_visibility(scene, tree, lights, &frame, traced, ITEM, cache, hits, visibility) : 0;
    COUNT_COMPLETION_WITH_TALLY(ray_count);
}
