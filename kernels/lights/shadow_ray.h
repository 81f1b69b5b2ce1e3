// Light samples and shadow rays for direct lighting.
#include "kernels/lights/light_tree.h"
#include "kernels/lights/lights.h"
#include "kernels/shading/ground_plane.h"

// Samples one lamp from the light tree. Its irradiance is divided by its probability and by the number of such samples.
INLINE LightSample sample_lamp_from_tree(const Frame* frame, const Lights* lights, uint index, uint2 pixel,
                                         const Surface* surface) {
    const uint sample_index = frame->sample * frame->picked_lamps + index;
    // A normal map may turn the surface toward any lamp that its smooth normal faces, and no other lamp gets a ray.
    const SampledLight pick = sample_light_tree(lights->lamps, surface->position, surface->shading_normal,
                                                sample_2d(pixel, sample_index, DIMENSION_WHICH_LAMP));
    global const Light* lamp = lights->list + pick.light;
    const float2 random = lamp->size == 0 ? (float2)(0) : sample_2d(pixel, sample_index, DIMENSION_ON_LAMP);
    LightSample sample = sample_light(lamp, surface->position, random, false);
    sample.in_cone = sample.in_cone && pick.probability > 0;
    sample.irradiance *= sample.in_cone ? 1 / (pick.probability * frame->picked_lamps) : 0;
    return sample;
}

// `index` counts from the frame's first light.
INLINE LightSample light_for_pixel(const Frame* frame, const Lights* lights, uint index, uint2 pixel,
                                   const Surface* surface) {
    const uint listed = frame->light_count - frame->picked_lamps;
    if (PICKS_LAMPS != 0 && index >= listed)
        return sample_lamp_from_tree(frame, lights, index - listed, pixel, surface);
    index += frame->first_light;
    global const Light* light = lights->list + index;
    const bool centered = frame->to_light_center || light->size == 0;
    const float2 random = centered ? (float2)(0) : sample_2d(pixel, frame->sample, DIMENSION_FIRST_LIGHT + index);
    return sample_light(light, surface->position, random, centered);
}

INLINE bool is_unlit_sun(const Frame* frame, uint index) {
    return frame->first_light + index == frame->unlit_sun;
}

INLINE bool faces_light(const Surface* surface, LightSample light) {
    return dot3(surface->shading_normal, light.direction) > 0;
}

// VERDICT_LIT means that only a shadow ray can tell.
INLINE uint verdict_without_ray(const Surface* surface, LightSample light) {
    if (!light.in_cone) return VERDICT_OUTSIDE_CONE;
    // Where the facet faces away and the smooth surface does not, only the shadow terminator offset can lift the ray
    // over the horizon.
    const bool clears =
        dot3(surface->normal, light.direction) > 0 || dot3(surface->terminator_offset, surface->normal) > 0;
    return faces_light(surface, light) && clears ? VERDICT_LIT : VERDICT_FACES_AWAY;
}

// The shadow ray toward a light sample, from a point that lies `offset` off the surface.
INLINE Ray ray_to_sample(const Surface* surface, float3 offset, LightSample light) {
    Ray ray = {surface->position + offset, light.direction, 0, INFINITY};
    if (light.distance == 0) {
        ray.t_max = 0;
    } else if (light.distance < INFINITY) {
        const float3 to_light = light.distance * light.direction - offset;
        const float distance = length3(to_light);
        ray.direction = to_light / distance;
        ray.t_max = shadow_t_max(distance, ray.origin);
    }
    return ray;
}

INLINE Ray shadow_ray(const Surface* surface, LightSample light) {
    return ray_to_sample(surface, ray_origin_offset(surface, light.direction), light);
}

// Visibility is a bit for each light and pixel. All pixels' words for the first 32 lights come first.
INLINE uint visibility_word(uint light, uint index, uint pixels) {
    return light / 32 * pixels + index;
}
