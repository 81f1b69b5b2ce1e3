// A shadow catcher: finds the fraction of light that the ground has lost where each pixel's ray hits it, unless the ray
// hits something opaque first. For a transparent picture `shadows` sums that fraction, and otherwise that fraction of
// the background's radiance. It counts those samples as hits. The tally is the number of rays cast.
#define ORDERED_TRANSPARENCY 1
#include "kernels/film/film.h"
#include "kernels/integrators/path_order.h"
#include "kernels/lights/environment.h"
#include "kernels/lights/shadow_ray.h"
#include "kernels/lights/sky_rays.h"
#include "kernels/shading/transmittance.h"

// Samples one of the frame's lights, or the sky if `index` is past the last light. The sample's irradiance is that on
// the ground.
INLINE LightSample light_on_ground(const Frame* frame, const Lights* lights, float3 sky_irradiance, float softness,
                                   uint index, uint2 pixel, const Surface* ground) {
    if (index == frame->light_count) {
        LightSample sky = sample_sky(frame, ground, pixel, frame->sample);
        sky.irradiance = sky_irradiance;
        return sky;
    }
    LightSample light = light_for_pixel(frame, lights, index, pixel, ground);
    if (light.distance == INFINITY && softness > 0)
        light.direction = sample_cone(light.direction, softness, sample_2d(pixel, frame->sample, DIMENSION_ON_LAMP));
    light.irradiance *= light.in_cone ? saturate(dot3(ground->normal, light.direction)) : 0;
    return light;
}

// The fraction of its light that a point of the ground has lost.
ITEM_FUNCTION float shadow_on_ground(const Scene* scene, const Tree* tree, const Frame* frame, const Catcher* catcher,
                                     const Lights* lights, global const float4* map, uint2 pixel, const Surface* ground,
                                     uint* ray_count) {
    OPEN_STACK(stack, tree->stacks);
    const uint sources = frame->light_count + 1;
    const float3 sky_irradiance = PI * ambient_radiance(&frame->environment, map, ground->normal);
    Frame round_frame = *frame;
    float total_irradiance = 0;
    float blocked_irradiance = 0;
    for (uint i = 0; i < catcher->rounds * sources; ++i) {
        round_frame.sample = frame->sample * catcher->rounds + i / sources;
        const LightSample light =
            light_on_ground(&round_frame, lights, sky_irradiance, catcher->softness, i % sources, pixel, ground);
        const float irradiance = luminance(light.irradiance);
        total_irradiance += irradiance;
        if (!(irradiance > 0) || (i % sources == frame->light_count && !catcher->blocks_sky)) continue;
        const ShadowQuery query = {0};
        const TransmittanceResult result =
            trace_transmittance(scene, tree, stack, shadow_ray(ground, light), (Media)(0), query);
        blocked_irradiance += irradiance * (1 - mean_channel(result.transmittance));
        ++*ray_count;
    }
    return saturate(blocked_irradiance / total_irradiance);
}

kernel void catch_shadows(LAUNCH_PARAMETERS, SCENE_PARAMETERS, TREE_PARAMETERS, Frame frame, Catcher catcher,
                          LIGHT_PARAMETERS, global const float4* restrict map, global const Hit* restrict hits,
                          global float4* restrict shadows) {
    OPEN_TALLY;
    uint ray_count = 0;
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_LIGHTS;
        OPEN_TREE;
        const uint2 pixel = pixel_of(&frame, ITEM);
        const uint first = first_hit_of(ITEM, launch.extent, catcher.queued_samples);
        Frame own = frame;
        for (uint i = 0; i < max(catcher.queued_samples, 1U); ++i, advance_sample(&own)) {
            const Ray camera_ray = lens_ray(&own, pixel);
            Hit hit = load_hit(hits, first + i);
            if (hit.primitive >= 0 && is_glass(&scene, part_of(&scene, hit))) hit = miss();
            hit = with_ground(&own, camera_ray, hit);
            float3 shadow = 0;
            if (hit.primitive == GROUND) {
                const Surface ground = surface_or_ground_at(&scene, &own, camera_ray, hit);
                shadow = shadow_on_ground(&scene, &tree, &own, &catcher, &lights, map, pixel, &ground, &ray_count);
                if (!own.hides_background) shadow *= background_radiance(&own, map, camera_ray.direction);
            }
            add_to_film(film_pixel(shadows, &own, ITEM), own.taken, shadow, hit.primitive == GROUND);
        }
    }
    COUNT_COMPLETION_WITH_TALLY(ray_count);
}
