// Samples the analytic lights: sun, point, spot, sphere and rectangle.
#include "kernels/common/frame_types.h"
#include "kernels/common/math.h"

typedef struct {
    float3 direction;   // toward the light, of unit length
    float distance;     // infinite for a sun
    float3 irradiance;  // on a surface that faces it, if all of the light were like this sample
    bool in_cone;
} LightSample;

// Samples a cone of directions uniformly. Its half angle is given as 1 - its cosine. (0, 0) gives the axis.
INLINE float3 sample_cone(float3 axis, float one_minus_cos_max, float2 random) {
    const float one_minus_cos = random.x * one_minus_cos_max;
    const float sine = sqrt(one_minus_cos * (2 - one_minus_cos));
    return from_local_frame(axis, (float3)(sine * cospi(2 * random.y), sine * sinpi(2 * random.y), 1 - one_minus_cos));
}

// 1 - cos of an angle, from its squared sine, in a form that keeps its precision for small angles.
INLINE float one_minus_cosine(float sine_squared) {
    return sine_squared / (1 + sqrt(1 - sine_squared));
}

// Where a shadow ray toward a light ends: just before it, so that a surface which the light is set into does not hide
// it.
INLINE float shadow_t_max(float distance, float3 origin) {
    return distance * (1 - 0x1p-14f) - 4 * ROUNDOFF * max_component(fabs(origin));
}

// Turns the sample of a point light into one of a sphere around it, uniformly over the solid angle that it subtends.
INLINE void sample_sphere(LightSample* sample, float radius, float2 random) {
    const float sine_squared = square(radius / sample->distance);
    if (sine_squared >= 1) {  // from inside, nothing can be in the way
        sample->irradiance /= sine_squared;
        sample->distance = 0;
        return;
    }
    const float one_minus_cos_max = one_minus_cosine(sine_squared);
    const float one_minus_cos = random.x * one_minus_cos_max;
    sample->direction = sample_cone(sample->direction, one_minus_cos_max, random);
    sample->distance *= 1 - one_minus_cos - sqrt(fmax(sine_squared - one_minus_cos * (2 - one_minus_cos), 0.0f));
    sample->irradiance *= 2 / (2 - one_minus_cos_max);
}

// With `centered`, the sample is the light's centre.
INLINE LightSample sample_light(global const Light* light, float3 point, float2 random, bool centered) {
    LightSample sample = {light->direction.xyz, INFINITY, light->power.xyz, true};
    if (light->kind == LIGHT_SUN) {
        if (!centered && light->size > 0) sample.direction = sample_cone(sample.direction, light->size, random);
        sample.in_cone = light->cos_outer < 1;
        return sample;
    }
    float3 to_light = light->position.xyz - point;
    if (light->kind == LIGHT_RECTANGLE && !centered) {
        to_light += (random.x - 0.5f) * light->width.xyz + (random.y - 0.5f) * light->height.xyz;
    }
    sample.distance = fmax(length3(to_light), 1e-18f);
    sample.direction = to_light / sample.distance;
    sample.irradiance /= square(sample.distance);
    if (light->kind == LIGHT_SPHERE) {
        sample_sphere(&sample, light->size, centered ? (float2)(0) : random);
    } else if (light->kind == LIGHT_RECTANGLE) {
        const float cosine = -dot3(sample.direction, light->direction.xyz);
        sample.in_cone = cosine > 0;
        sample.irradiance *= saturate(cosine);
    } else if (light->kind == LIGHT_SPOT) {
        const float inside = -dot3(sample.direction, light->direction.xyz) - light->cos_outer;
        sample.in_cone = inside > 0;
        sample.irradiance *= square(saturate(inside / (light->cos_inner - light->cos_outer)));
    }
    return sample;
}
