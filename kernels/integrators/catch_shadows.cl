// A shadow catcher: finds the share of the light that the frame's ground has lost where each pixel's ray comes down on
// it, unless something opaque comes first. `shadows` sums that share in a clear picture, and else as much of the
// background's light. It counts those samples as hits. The tally is the number of rays cast.
#define LAYERED 1
#include "kernels/film/film.h"
#include "kernels/lights/environment.h"
#include "kernels/lights/shadow_ray.h"
#include "kernels/lights/sky_rays.h"
#include "kernels/shading/transmittance.h"

// Toward one of the frame's lights, or past the last toward the sky. Its irradiance is that on the ground.
INLINE LightSample light_on_ground(const Frame* frame, const Lights* lights, float3 of_sky, float softness, uint index,
                                   uint2 pixel, const Surface* ground) {
    if (index == frame->light_count) {
        LightSample sky = sample_sky(frame, ground, pixel, frame->sample);
        sky.irradiance = of_sky;
        return sky;
    }
    LightSample light = light_for_pixel(frame, lights, index, pixel, ground);
    if (light.distance == INFINITY && softness > 0)
        light.direction =
            sample_cone(light.direction, softness, sample_square(pixel, frame->sample, DIMENSION_ON_LAMP));
    light.irradiance *= light.in_cone ? saturate(dot3(ground->normal, light.direction)) : 0;
    return light;
}

kernel void catch_shadows(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, Frame frame, Catcher catcher,
                          LIGHT_PARAMETERS, global const float4* restrict map, global const Hit* restrict hits,
                          global float4* restrict shadows) {
    OPEN_TALLY;
    uint cast = 0;
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_LIGHTS;
        OPEN_TREE;
        OPEN_STACK(stack, tree.stacks);
        const uint2 pixel = pixel_of(&frame, ITEM);
        const Ray sight = lens_ray(&frame, pixel);
        Hit hit = load_hit(hits, catcher.is_queue ? catcher.first + place_in_queue(ITEM, launch.extent) : ITEM_INDEX);
        if (hit.primitive >= 0 && is_glass(&scene, part_of(&scene, hit))) hit = miss();
        hit = with_ground(&frame, sight, hit);
        float3 shadow = 0;
        if (hit.primitive == GROUND) {
            const Surface ground = surface_seen(&scene, &frame, sight, hit);
            const uint sources = frame.light_count + 1;
            const float3 of_sky = PI * environment_fill(&frame.environment, map, ground.normal);
            Frame own = frame;
            float all = 0;
            float lost = 0;
            for (uint i = 0; i < catcher.rounds * sources; ++i) {
                own.sample = frame.sample * catcher.rounds + i / sources;
                const LightSample light =
                    light_on_ground(&own, &lights, of_sky, catcher.softness, i % sources, pixel, &ground);
                const float level = luminance(light.irradiance);
                all += level;
                if (!(level > 0) || (i % sources == frame.light_count && !catcher.blocks_sky)) continue;
                const ShadowQuery query = {0};
                const Passage passage =
                    trace_transmittance(&scene, &tree, stack, shadow_ray(&ground, light), (Media)(0), query);
                lost += level * (1 - mean_channel(passage.transmittance));
                ++cast;
            }
            shadow = saturate(lost / all);
            if (!frame.hides_background) shadow *= background_radiance(&frame, map, sight.direction);
        }
        add_to_film(film_pixel(shadows, &frame, ITEM), frame.taken, shadow, hit.primitive == GROUND);
    }
    COUNT_COMPLETION_WITH_TALLY(cast);
}
