// Direct lighting: shades what each pixel sees, and adds it to the film.
#include "kernels/common/launch.h"
#include "kernels/film/film.h"
#include "kernels/lights/direct_light.h"
#include "kernels/lights/shadow_ray.h"

kernel void shade(LAUNCH_PARAMETERS, SCENE_PARAMETERS, Frame frame, LIGHT_PARAMETERS, global const float4* restrict map,
                  global const Hit* restrict hits, global const uint* restrict visibility, FILM_PARAMETERS) {
    if (HAS_WORK) {
        OPEN_SCENE;
        OPEN_LIGHTS;
        const uint2 pixel = pixel_of(&frame, ITEM);
        const Ray ray = primary_ray(&frame, pixel);
        const Hit hit = hide_ground_hit(&frame, with_ground(&frame, ray, load_hit(hits, ITEM_INDEX)));
        float3 light;
        if (hit.primitive < 0) {
            light = frame.hides_background ? (float3)(0) : background_radiance(&frame, map, ray.direction);
        } else {
            const Surface surface = surface_or_ground_at(&scene, &frame, ray, hit);
            MaterialParams params = material_params_at(&scene, &frame.environment, &surface, hit.primitive,
                                                       footprint_of(&frame, ray, hit, &surface));
            if (frame.highlight != ~0U)
                params.color = highlighted(params.color, object_of(&scene, hit) == frame.highlight);
            const float3 to_eye = -ray.direction;
            const float3 mirrored =
                params.specular + params.metallic > 0
                    ? diffuse_environment(&frame.environment, map, reflect_about(params.normal, to_eye))
                    : (float3)(0);
            light = params.emission +
                    reflected_environment(&params, to_eye, unshadowed_ambient(&params, to_eye, &frame.environment, map),
                                          mirrored);
            bool sees_unlit_sun = frame.unlit_sun == NO_LIGHT;
            for (uint i = 0; i < frame.light_count; ++i) {
                const uint word = visibility[visibility_word(i, ITEM_INDEX, launch.extent.x * launch.extent.y)];
                if ((word >> i % 32 & 1) == 0) continue;
                if (is_unlit_sun(&frame, i)) sees_unlit_sun = true;
                light += reflected_light(&params, to_eye, light_for_pixel(&frame, &lights, i, pixel, &surface));
            }
            if (params.is_unlit) light = unlit_radiance(&frame, params.emission, (float3)(sees_unlit_sun ? 1 : 0));
        }
        add_light(&frame, ITEM, light, hit.primitive >= 0, film, sums_squares, aovs);
    }
    COUNT_COMPLETION;
}
