// The scene's lights as paths meet them. A ray gathers the light of those that it passes, and none of them stops it.
#include "kernels/lights/lights.h"
#include "kernels/traversal/intersect.h"

// With which `sample_light` gives a direction that meets the lamp at that distance. It is infinite for a hard one.
INLINE float lamp_pdf(global const Light* light, float3 point, float3 direction, float distance) {
    if (light->size == 0) return INFINITY;
    if (light->kind == LIGHT_SUN) return 1 / (2 * PI * light->size);
    if (light->kind == LIGHT_RECTANGLE) {
        return square(distance) /
               (length3(light->width.xyz) * length3(light->height.xyz) * fabs(dot3(direction, light->direction.xyz)));
    }
    const float3 to_center = light->position.xyz - point;
    const float sine_squared = square(light->size) / dot3(to_center, to_center);
    return sine_squared < 1 ? 1 / (2 * PI * versine_of(sine_squared)) : INFINITY;
}

// Has no irradiance if the ray passes the lamp by, or ends before it.
INLINE LightSample meet_lamp(global const Light* light, Ray ray) {
    LightSample reached = {ray.direction, INFINITY, (float3)(0), true};
    if (light->kind == LIGHT_SUN) {
        const float3 gap = ray.direction - light->direction.xyz;
        if (ray.t_max == INFINITY && dot3(gap, gap) < 2 * light->size) reached.irradiance = light->power.xyz;
        return reached;
    }
    const float3 to_center = light->position.xyz - ray.origin;
    float scale = 0;
    if (light->kind == LIGHT_SPHERE) {
        const float sine_squared = square(light->size) / dot3(to_center, to_center);
        reached.distance = meet_sphere(ray, light->position.xyz, light->size, 0).t;
        if (sine_squared < 1) scale = 2 * versine_of(sine_squared) / square(light->size);
    } else if (light->kind == LIGHT_RECTANGLE) {
        const float cosine = -dot3(ray.direction, light->direction.xyz);
        reached.distance = -dot3(to_center, light->direction.xyz) / cosine;
        const float3 place = along(-to_center, ray.direction, reached.distance);
        const bool inside = 2 * fabs(dot3(place, light->width.xyz)) < dot3(light->width.xyz, light->width.xyz) &&
                            2 * fabs(dot3(place, light->height.xyz)) < dot3(light->height.xyz, light->height.xyz);
        if (inside && cosine > 0) scale = cosine / square(reached.distance);
    }
    if (reached.distance > 0 && short_of(reached.distance, ray.origin) < ray.t_max)
        reached.irradiance = scale * light->power.xyz;
    return reached;
}
