// What a light sends to a point.
#include "kernels/frame_types.h"
#include "kernels/math.h"

typedef struct {
    float3 direction;   // toward the light, of unit length
    float distance;     // infinite for a sun
    float3 irradiance;  // on a surface that faces it, if all of the light were like this sample
    bool in_cone;
} LightSample;

// Evenly over the directions within an angle of the axis, given as 1 - its cosine. (0, 0) gives the axis.
INLINE float3 sample_cone(float3 axis, float versine, float2 random) {
    const float drop = random.x * versine;
    const float sine = sqrt(drop * (2 - drop));
    return around(axis, (float3)(sine * cospi(2 * random.y), sine * sinpi(2 * random.y), 1 - drop));
}

// With `centered`, the sample is the light's middle.
INLINE LightSample sample_light(global const Light* light, float3 point, float2 random, bool centered) {
    LightSample sample = {light->direction.xyz, INFINITY, light->power.xyz, true};
    if (light->kind == LIGHT_SUN) {
        if (!centered && light->size > 0) sample.direction = sample_cone(sample.direction, light->size, random);
        return sample;
    }
    const float3 to_light = light->position.xyz - point;
    sample.distance = fmax(length3(to_light), 1e-18f);
    sample.direction = to_light / sample.distance;
    sample.irradiance /= square(sample.distance);
    if (light->kind == LIGHT_SPOT) {
        const float inside = -dot3(sample.direction, light->direction.xyz) - light->cos_outer;
        sample.in_cone = inside > 0;
        sample.irradiance *= square(saturate(inside / (light->cos_inner - light->cos_outer)));
    }
    return sample;
}
