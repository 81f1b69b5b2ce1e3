// Finds which lights each pixel's surface sees. The tally is the number of rays cast.
#include "kernels/lights/shadow_ray.h"
#include "kernels/traversal/traverse.h"

kernel void trace_shadows(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, Frame frame,
                          global const Light* restrict lights, global const Hit* restrict hits,
                          global uint* restrict visibility) {
    OPEN_TALLY;
    uint cast = 0;
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_TREE;
        const uint2 pixel = pixel_of(&frame, ITEM);
        const Ray sight = primary_ray(&frame, pixel);
        const Hit hit = with_ground(&frame, sight, load_hit(hits, ITEM_INDEX));
        if (hit.primitive >= 0) {
            const Surface surface = surface_seen(&scene, &frame, sight, hit);
            // With one light nothing of the surface outlives the ray's start, which frees many registers.
            const uint count = ONE_LIGHT ? 1 : frame.light_count;
            uint word = 0;
            for (uint i = 0; i < count; ++i) {
                const LightSample light = light_for_pixel(&frame, lights, i, pixel, &surface);
                if (verdict_without_ray(&surface, light) == VERDICT_LIT) {
                    TraversalLog visits = {0};
                    const Ray ray = shadow_ray(&surface, light);
                    if (!is_buried(&frame, ray) &&
                        traverse(&scene, &tree, ray, PART_STOPS_LIGHT, true, &visits).primitive < 0)
                        word |= 1U << i % 32;
                    ++cast;
                }
                if (i % 32 == 31 || i + 1 == count) {
                    visibility[visibility_word(i, ITEM_INDEX, launch.extent.x * launch.extent.y)] = word;
                    word = 0;
                }
            }
        }
    }
    COUNT_COMPLETION_WITH_TALLY(cast);
}
