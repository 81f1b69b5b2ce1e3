// Direct lighting: the radiance that a surface reflects from lights whose visibility is known, and from the
// environment.
#include "kernels/lights/environment.h"
#include "kernels/lights/lights.h"
#include "kernels/shading/material.h"
#include "kernels/shading/microfacet.h"
#include "kernels/shading/sheen.h"

INLINE float3 specular_color(const MaterialParams* params, float fresnel_weight) {
    const float3 dielectric = params->specular * mix(dielectric_f0(params), (float3)(1), fresnel_weight);
    return mix(dielectric, mix(params->color, (float3)(1), fresnel_weight), params->metallic);
}

INLINE float3 reflected_light(const MaterialParams* params, float3 to_eye, LightSample light) {
    const float cos_light = saturate(dot3(params->normal, light.direction));
    float3 brdf = params->color * ((1 - params->metallic) / PI);
    if (params->specular + params->metallic > 0) {
        // A light is drawn only as its highlight, so even a mirror gets one that is wide enough to see.
        const float alpha = roughness_to_alpha(fmax(params->roughness, 0.12f));
        const float3 half_vector = unit_or(to_eye + light.direction, params->normal);
        const float3 tilt = cross3(half_vector, params->normal);
        const float cos_view = fmax(dot3(params->normal, to_eye), 1e-3f);
        brdf += specular_color(params, schlick_weight(dot3(half_vector, to_eye))) *
                ggx_distribution(alpha, dot3(tilt, tilt)) * ggx_visibility(alpha, cos_view, cos_light);
    }
    if (has_sheen(params)) {
        const float cos_view = saturate(dot3(params->normal, to_eye));
        const float cos_half = dot3(unit_or(to_eye + light.direction, params->normal), params->normal);
        brdf = brdf * (1 - max_component(params->sheen) * sheen_albedo(params->sheen_roughness, cos_view)) +
               params->sheen * sheen_lobe(params->sheen_roughness, cos_view, cos_light, cos_half);
    }
    return brdf * light.irradiance * cos_light;
}

INLINE float3 unshadowed_ambient(const MaterialParams* params, float3 to_eye, const Environment* environment,
                                 global const float4* map) {
    // Under a sky, surfaces that turn from the eye darken a little, which shows the folds of things in shadow.
    const float facing =
        environment->kind == ENVIRONMENT_SKY ? 0.7f + 0.55f * saturate(dot3(params->normal, to_eye)) : 1;
    return facing * ambient_radiance(environment, map, params->normal);
}

INLINE float3 reflected_under_sheen(const MaterialParams* params, float3 to_eye, float3 ambient, float3 mirrored) {
    if (params->specular + params->metallic == 0) return params->color * ambient;
    const float3 specular_reflectance =
        specular_color(params, schlick_weight(dot3(params->normal, to_eye)) * square(1 - params->roughness));
    return (1 - params->metallic) * (1 - specular_reflectance) * params->color * ambient +
           specular_reflectance * mix(mirrored, ambient, params->roughness);
}

// `ambient` is the mean radiance that arrives on the surface, and `mirrored` is the radiance from the mirror direction.
INLINE float3 reflected_environment(const MaterialParams* params, float3 to_eye, float3 ambient, float3 mirrored) {
    const float3 base = reflected_under_sheen(params, to_eye, ambient, mirrored);
    if (!has_sheen(params)) return base;
    const float3 sheen_reflectance =
        params->sheen * sheen_albedo(params->sheen_roughness, saturate(dot3(params->normal, to_eye)));
    return (1 - max_component(sheen_reflectance)) * base + sheen_reflectance * ambient;
}
