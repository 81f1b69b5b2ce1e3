// Finds the mean share of the frame's lights, or of the sky, that reaches what each pixel sees. It goes into the u of
// `shares`. The tally is the number of rays cast.
#define LAYERED 1
#include "kernels/lights/shadow_ray.h"
#include "kernels/lights/sky_rays.h"
#include "kernels/shading/transmittance.h"

kernel void trace_shares(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, Frame frame, LIGHT_PARAMETERS,
                         global const Hit* restrict hits, global Hit* restrict shares) {
    OPEN_TALLY;
    uint cast = 0;
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_LIGHTS;
        OPEN_TREE;
        OPEN_STACK(stack, tree.stacks);
        const uint2 pixel = pixel_of(&frame, ITEM);
        const Ray sight = primary_ray(&frame, pixel);
        const Hit hit = with_ground(&frame, sight, load_hit(hits, ITEM_INDEX));
        const uint count = frame.sky_rays > 0 ? frame.sky_rays : frame.light_count;
        float sum = 0;
        if (hit.primitive >= 0) {
            const Surface surface = surface_seen(&scene, &frame, sight, hit);
            for (uint i = 0; i < count; ++i) {
                const LightSample light = frame.sky_rays > 0
                                              ? sample_sky(&frame, &surface, pixel, frame.sample * count + i)
                                              : light_for_pixel(&frame, &lights, i, pixel, &surface);
                const Ray ray = shadow_ray(&surface, light);
                if (verdict_without_ray(&surface, light) != VERDICT_LIT || is_buried(&frame, ray)) continue;
                const ShadowQuery query = {0};
                sum += mean_channel(trace_transmittance(&scene, &tree, stack, ray, (Media)(0), query).transmittance);
                ++cast;
            }
        }
        store_hit(shares, ITEM_INDEX, make_hit(INFINITY, sum / max(count, 1U), 0, -1));
    }
    COUNT_COMPLETION_WITH_TALLY(cast);
}
