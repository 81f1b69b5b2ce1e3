// The scene's analytic lights, as BSDF-sampled rays hit them. A ray gathers the light of all those that it passes
// through, and none of them blocks it.
#include "kernels/lights/lights.h"
#include "kernels/traversal/intersect.h"

// The solid-angle pdf with which `sample_light` gives a direction that hits the light at that distance. It is infinite
// for a delta light, which has no size.
INLINE float light_pdf(global const Light* light, float3 point, float3 direction, float distance) {
    if (light->size == 0) return INFINITY;
    if (light->kind == LIGHT_SUN) return 1 / (2 * PI * light->size);
    if (light->kind == LIGHT_RECTANGLE) {
        return square(distance) /
               (length3(light->width.xyz) * length3(light->height.xyz) * fabs(dot3(direction, light->direction.xyz)));
    }
    const float3 to_center = light->position.xyz - point;
    const float sine_squared = square(light->size) / dot3(to_center, to_center);
    return sine_squared < 1 ? 1 / (2 * PI * one_minus_cosine(sine_squared)) : INFINITY;
}

// Intersects a ray with a light. The result has no irradiance if the ray misses the light, or ends before it.
INLINE LightSample intersect_light(global const Light* light, Ray ray) {
    LightSample light_hit = {ray.direction, INFINITY, (float3)(0), true};
    if (light->kind == LIGHT_SUN) {
        const float3 gap = ray.direction - light->direction.xyz;
        if (ray.t_max == INFINITY && dot3(gap, gap) < 2 * light->size) light_hit.irradiance = light->power.xyz;
        return light_hit;
    }
    const float3 to_center = light->position.xyz - ray.origin;
    float scale = 0;
    if (light->kind == LIGHT_SPHERE) {
        const float sine_squared = square(light->size) / dot3(to_center, to_center);
        light_hit.distance = intersect_sphere(ray, light->position.xyz, light->size, 0).t;
        if (sine_squared < 1) scale = 2 * one_minus_cosine(sine_squared) / square(light->size);
    } else if (light->kind == LIGHT_RECTANGLE) {
        const float cosine = -dot3(ray.direction, light->direction.xyz);
        light_hit.distance = -dot3(to_center, light->direction.xyz) / cosine;
        const float3 on_plane = along(-to_center, ray.direction, light_hit.distance);
        const bool inside = 2 * fabs(dot3(on_plane, light->width.xyz)) < dot3(light->width.xyz, light->width.xyz) &&
                            2 * fabs(dot3(on_plane, light->height.xyz)) < dot3(light->height.xyz, light->height.xyz);
        if (inside && cosine > 0) scale = cosine / square(light_hit.distance);
    }
    if (light_hit.distance > 0 && shadow_t_max(light_hit.distance, ray.origin) < ray.t_max)
        light_hit.irradiance = scale * light->power.xyz;
    return light_hit;
}
