// Direct lighting: shades what each pixel sees, and adds it to the film.
#include "kernels/common/launch.h"
#include "kernels/film/film.h"
#include "kernels/integrators/own_pixels.h"
#include "kernels/integrators/own_surfaces.h"
#include "kernels/lights/direct_light.h"
#include "kernels/lights/shadow_ray.h"

// `visibility` points at the pixel's first word, in a tile of so many `pixels`.
INLINE float3 light_from_surface(const Frame* frame, const Lights* lights, global const float4* map, uint2 pixel,
                                 Ray ray, const Surface* surface, const MaterialParams* params,
                                 global const uint* visibility, uint pixels) {
    const float3 to_eye = -ray.direction;
    const float3 mirrored = params->specular + params->metallic > 0
                                ? diffuse_environment(&frame->environment, map, reflect_about(params->normal, to_eye))
                                : (float3)(0);
    float3 light =
        params->emission +
        reflected_environment(params, to_eye, unshadowed_ambient(params, to_eye, &frame->environment, map), mirrored);
    bool sees_unlit_sun = frame->unlit_sun == NO_LIGHT;
    for (uint i = 0; i < frame->light_count; ++i) {
        if ((visibility[visibility_word(i, 0, pixels)] >> i % 32 & 1) == 0) continue;
        if (is_unlit_sun(frame, i)) sees_unlit_sun = true;
        light += reflected_light(params, to_eye, light_for_pixel(frame, lights, i, pixel, surface));
    }
    return params->is_unlit ? unlit_radiance(frame, params->emission, (float3)(sees_unlit_sun ? 1 : 0)) : light;
}

// Each stage has a loop of its own, in which a CPU overlaps the work on several pixels.
ITEM_FUNCTION void shade_pixels(Scene scene, Lights lights, const Frame* restrict frame, uint2 size, uint2 item,
                                global const float4* restrict map, global const Hit* restrict hits,
                                global const uint* restrict visibility, FILM_PARAMETERS) {
    prefetch_next_packet(film_pixel(film, frame, OWN_PIXEL(0)), sizeof(float4), frame->film_width);
    Ray rays[RAYS_PER_ITEM];
    make_primary_rays(frame, item, rays);
    Hit seen[RAYS_PER_ITEM];
    load_own_hits(frame, size, item, rays, hits, seen);
    FOR_EACH_RAY (i) seen[i] = hide_ground_hit(frame, seen[i]);
    OwnFacets facets;
    Surface surfaces[RAYS_PER_ITEM];
    find_surfaces(&scene, frame, rays, seen, &facets, surfaces);
    MaterialParams params[RAYS_PER_ITEM];
    FOR_EACH_RAY (i) {
        if (seen[i].primitive < 0) continue;
        params[i] = material_params_at(&scene, &frame->environment, surfaces + i, seen[i].primitive,
                                       footprint_of(frame, rays[i], seen[i], surfaces + i));
        if (frame->highlight != ~0U)
            params[i].color = highlighted(params[i].color, object_of(&scene, seen[i]) == frame->highlight);
    }
    FOR_EACH_RAY (i) {
        if (!lies_within(OWN_PIXEL(i), size)) continue;
        float3 light;
        if (seen[i].primitive < 0) {
            light = frame->hides_background ? (float3)(0) : background_radiance(frame, map, rays[i].direction);
        } else {
            light = light_from_surface(frame, &lights, map, pixel_of(frame, OWN_PIXEL(i)), rays[i], surfaces + i,
                                       params + i, visibility + index_within(OWN_PIXEL(i), size), size.x * size.y);
        }
        add_light(frame, OWN_PIXEL(i), light, seen[i].primitive >= 0, film, sums_squares, aovs);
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
