// The colour of a surface under lights whose visibility is known, and under the environment.
#include "kernels/lights/environment.h"
#include "kernels/lights/lights.h"
#include "kernels/shading/material.h"
#include "kernels/shading/microfacet.h"
#include "kernels/shading/sheen.h"

INLINE float3 specular_color(const MaterialParams* params, float weight_of_grazing) {
    const float3 dielectric = params->specular * mix(dielectric_head_on(params), (float3)(1), weight_of_grazing);
    return mix(dielectric, mix(params->color, (float3)(1), weight_of_grazing), params->metallic);
}

INLINE float3 reflected_light(const MaterialParams* params, float3 to_eye, LightSample light) {
    const float cos_light = saturate(dot3(params->normal, light.direction));
    float3 brdf = params->color * ((1 - params->metallic) / PI);
    if (params->specular + params->metallic > 0) {
        // A light is drawn only as its highlight, so even a mirror gets one that is wide enough to see.
        const float alpha = alpha_of(fmax(params->roughness, 0.12f));
        const float3 halfway = unit_or(to_eye + light.direction, params->normal);
        const float3 tilt = cross3(halfway, params->normal);
        const float cos_view = fmax(dot3(params->normal, to_eye), 1e-3f);
        brdf += specular_color(params, grazing(dot3(halfway, to_eye))) * ggx_pdf(alpha, dot3(tilt, tilt)) *
                ggx_visibility(alpha, cos_view, cos_light);
    }
    if (has_sheen(params)) {
        const float cos_view = saturate(dot3(params->normal, to_eye));
        const float cos_halfway = dot3(unit_or(to_eye + light.direction, params->normal), params->normal);
        brdf = brdf * (1 - largest(params->sheen) * sheen_albedo(params->sheen_roughness, cos_view)) +
               params->sheen * sheen_lobe(params->sheen_roughness, cos_view, cos_light, cos_halfway);
    }
    return brdf * light.irradiance * cos_light;
}

INLINE float3 unshadowed_fill(const MaterialParams* params, float3 to_eye, const Environment* environment,
                              global const float4* map) {
    // Under a sky, surfaces that turn from the eye darken a little, which shows the folds of things in shadow.
    const float facing =
        environment->kind == ENVIRONMENT_SKY ? 0.7f + 0.55f * saturate(dot3(params->normal, to_eye)) : 1;
    return facing * environment_fill(environment, map, params->normal);
}

INLINE float3 reflected_under_sheen(const MaterialParams* params, float3 to_eye, float3 fill, float3 mirrored) {
    if (params->specular + params->metallic == 0) return params->color * fill;
    const float3 gloss = specular_color(params, grazing(dot3(params->normal, to_eye)) * square(1 - params->roughness));
    return (1 - params->metallic) * (1 - gloss) * params->color * fill + gloss * mix(mirrored, fill, params->roughness);
}

// `fill` is the mean radiance on the surface, and `mirrored` the radiance from where a mirror would look.
INLINE float3 reflected_environment(const MaterialParams* params, float3 to_eye, float3 fill, float3 mirrored) {
    const float3 under = reflected_under_sheen(params, to_eye, fill, mirrored);
    if (!has_sheen(params)) return under;
    const float3 nap = params->sheen * sheen_albedo(params->sheen_roughness, saturate(dot3(params->normal, to_eye)));
    return (1 - largest(nap)) * under + nap * fill;
}
