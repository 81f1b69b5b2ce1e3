// Turns each pixel's hit and visibility into the view's value, and adds it to the film.
#include "kernels/direct_light.h"
#include "kernels/film.h"
#include "kernels/launch.h"
#include "kernels/shadow_ray.h"

kernel void shade(LAUNCH_PARAMETERS, SCENE_PARAMETERS, Frame frame, global const Light* restrict lights,
                  global const Hit* restrict hits, global const uint* restrict visibility,
                  global float4* restrict film) {
    if (HAS_WORK) {
        OPEN_SCENE;
        const uint2 pixel = pixel_of(&frame, ITEM);
        const uint pixels = launch.extent.x * launch.extent.y;
        const Ray ray = primary_ray(&frame, pixel);
        const Hit hit = load_hit(hits, ITEM_INDEX);
        float3 value = 0;
        if (frame.view == VIEW_DEPTH) {
            value = hit.t;
        } else if (frame.view == VIEW_SHADOW) {
            value = hit.primitive < 0 || (frame.light_count > 0 && (visibility[ITEM_INDEX] & 1) != 0) ? 1 : 0;
        } else if (hit.primitive < 0) {
            if (frame.view == VIEW_SHADED) value = environment_radiance(&frame.environment, ray.direction);
        } else {
            const Surface surface = surface_at(&scene, ray, hit);
            const float slant = fmax(-dot3(surface.normal, ray.direction), 0.05f);
            const float sharpness = frame.through_pixel_center ? 1 : 0.5f;
            const Finish finish =
                finish_at(&scene, &surface, hit.primitive, sharpness * pixel_width(&frame, hit.t) * rsqrt(slant));
            value = finish.normal;
            if (frame.view == VIEW_SHADED) {
                value = finish.emission + reflected_environment(&finish, -ray.direction, &frame.environment);
                for (uint i = 0; i < frame.light_count; ++i) {
                    if ((visibility[visibility_word(i, ITEM_INDEX, pixels)] >> i % 32 & 1) == 0) continue;
                    value +=
                        reflected_light(&finish, -ray.direction, light_for_pixel(&frame, lights, i, pixel, &surface));
                }
            }
        }
        add_to_film(film + frame.film_start + ITEM_INDEX, frame.sample, value, hit.primitive >= 0);
    }
    SIGN_RECEIPT;
}
