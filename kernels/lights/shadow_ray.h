// The ray that decides whether a pixel sees a light.
#include "kernels/lights/lights.h"
#include "kernels/shading/sight.h"

// `index` counts from the frame's first light.
INLINE LightSample light_for_pixel(const Frame* frame, global const Light* lights, uint index, uint2 pixel,
                                   const Surface* surface) {
    index += frame->first_light;
    global const Light* light = lights + index;
    const bool centered = frame->to_light_center || light->size == 0;
    const float2 random = centered ? (float2)(0) : sample_square(pixel, frame->sample, DIMENSION_FIRST_LIGHT + index);
    return sample_light(light, surface->position, random, centered);
}

// VERDICT_LIT means that only a shadow ray can tell.
INLINE uint verdict_without_ray(const Surface* surface, LightSample light) {
    if (!light.in_cone) return VERDICT_OUTSIDE_CONE;
    const bool faces = dot3(surface->shading, light.direction) > 0;
    // Where the facet faces away and the smooth surface does not, only a bulge can lift the ray over the horizon.
    const bool clears = dot3(surface->normal, light.direction) > 0 || dot3(surface->bulge, surface->normal) > 0;
    return faces && clears ? VERDICT_LIT : VERDICT_FACES_AWAY;
}

// From a point that lies `offset` off the surface.
INLINE Ray ray_to_sample(const Surface* surface, float3 offset, LightSample light) {
    Ray ray = {surface->position + offset, light.direction, 0, INFINITY};
    if (light.distance == 0) {
        ray.t_max = 0;
    } else if (light.distance < INFINITY) {
        const float3 to_light = light.distance * light.direction - offset;
        const float distance = length3(to_light);
        ray.direction = to_light / distance;
        ray.t_max = short_of(distance, ray.origin);
    }
    return ray;
}

INLINE Ray shadow_ray(const Surface* surface, LightSample light) {
    return ray_to_sample(surface, offset_toward(surface, light.direction), light);
}

// Visibility is a bit for each light and pixel. All pixels' words for the first 32 lights come first.
INLINE uint visibility_word(uint light, uint index, uint pixels) {
    return light / 32 * pixels + index;
}
