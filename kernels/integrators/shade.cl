// Direct lighting: shades what each pixel sees, and adds it to the film.
#include "kernels/common/launch.h"
#include "kernels/film/film.h"
#include "kernels/integrators/own_pixels.h"
#include "kernels/lights/direct_light.h"
#include "kernels/lights/shadow_ray.h"

// `visibility` points at the pixel's first word, in a tile of so many `pixels`.
INLINE float3 light_from_surface(const Scene* scene, const Frame* frame, const Lights* lights, global const float4* map,
                                 uint2 pixel, Ray ray, Hit hit, const Surface* surface, global const uint* visibility,
                                 uint pixels) {
    MaterialParams params =
        material_params_at(scene, &frame->environment, surface, hit.primitive, footprint_of(frame, ray, hit, surface));
    if (frame->highlight != ~0U) params.color = highlighted(params.color, object_of(scene, hit) == frame->highlight);
    const float3 to_eye = -ray.direction;
    const float3 mirrored = params.specular + params.metallic > 0
                                ? diffuse_environment(&frame->environment, map, reflect_about(params.normal, to_eye))
                                : (float3)(0);
    float3 light =
        params.emission +
        reflected_environment(&params, to_eye, unshadowed_ambient(&params, to_eye, &frame->environment, map), mirrored);
    bool sees_unlit_sun = frame->unlit_sun == NO_LIGHT;
    for (uint i = 0; i < frame->light_count; ++i) {
        if ((visibility[visibility_word(i, 0, pixels)] >> i % 32 & 1) == 0) continue;
        if (is_unlit_sun(frame, i)) sees_unlit_sun = true;
        light += reflected_light(&params, to_eye, light_for_pixel(frame, lights, i, pixel, surface));
    }
    return params.is_unlit ? unlit_radiance(frame, params.emission, (float3)(sees_unlit_sun ? 1 : 0)) : light;
}

ITEM_FUNCTION void shade_pixels(Scene scene, Lights lights, const Frame* restrict frame, uint2 size, uint2 item,
                                global const float4* restrict map, global const Hit* restrict hits,
                                global const uint* restrict visibility, FILM_PARAMETERS) {
    prefetch_next_packet(stored_hit(hits, index_within(OWN_PIXEL(0), size)), STORED_HIT_BYTES, size.x);
    prefetch_next_packet(film_pixel(film, frame, OWN_PIXEL(0)), sizeof(float4), frame->film_width);
    Facet facet;
    facet.hit = miss();
    Ray rays[RAYS_PER_ITEM];
    FOR_EACH_RAY (i) rays[i] = primary_ray(frame, pixel_of(frame, OWN_PIXEL(i)));
    FOR_EACH_RAY (i) {
        if (!lies_within(OWN_PIXEL(i), size)) continue;
        const uint index = index_within(OWN_PIXEL(i), size);
        const Hit hit = hide_ground_hit(frame, with_ground(frame, rays[i], load_hit(hits, index)));
        float3 light;
        if (hit.primitive < 0) {
            light = frame->hides_background ? (float3)(0) : background_radiance(frame, map, rays[i].direction);
        } else {
            const Surface surface = surface_or_ground_reusing(&scene, frame, rays[i], hit, &facet, IS_CPU_BATCH);
            light = light_from_surface(&scene, frame, &lights, map, pixel_of(frame, OWN_PIXEL(i)), rays[i], hit,
                                       &surface, visibility + index, size.x * size.y);
        }
        add_light(frame, OWN_PIXEL(i), light, hit.primitive >= 0, film, sums_squares, aovs);
    }
}

kernel void shade(LAUNCH_PARAMETERS, SCENE_PARAMETERS, Frame frame, uint2 size, LIGHT_PARAMETERS,
                  global const float4* restrict map, global const Hit* restrict hits,
                  global const uint* restrict visibility, FILM_PARAMETERS) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_LIGHTS;
        shade_pixels(scene, lights, &frame, size, ITEM, map, hits, visibility, film, sums_squares, aovs);
    }
    COUNT_COMPLETION;
}
