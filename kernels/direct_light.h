// The colour of a surface under lights whose visibility is known, and under the environment.
#include "kernels/environment.h"
#include "kernels/lights.h"
#include "kernels/material.h"
#include "kernels/microfacet.h"
#include "kernels/sheen.h"

INLINE float3 specular_color(const Finish* finish, float weight_of_grazing) {
    const float3 dielectric = finish->specular * mix(dielectric_head_on(finish), (float3)(1), weight_of_grazing);
    return mix(dielectric, mix(finish->color, (float3)(1), weight_of_grazing), finish->metallic);
}

INLINE float3 reflected_light(const Finish* finish, float3 to_eye, LightSample light) {
    const float cos_light = saturate(dot3(finish->normal, light.direction));
    float3 brdf = finish->color * ((1 - finish->metallic) / PI);
    if (finish->specular + finish->metallic > 0) {
        // A light is drawn only as its highlight, so even a mirror gets one that is wide enough to see.
        const float alpha = alpha_of(fmax(finish->roughness, 0.12f));
        const float3 halfway = unit_or(to_eye + light.direction, finish->normal);
        const float3 tilt = cross3(halfway, finish->normal);
        const float cos_view = fmax(dot3(finish->normal, to_eye), 1e-3f);
        brdf += specular_color(finish, grazing(dot3(halfway, to_eye))) * ggx_density(alpha, dot3(tilt, tilt)) *
                ggx_visibility(alpha, cos_view, cos_light);
    }
    if (has_sheen(finish)) {
        const float cos_view = saturate(dot3(finish->normal, to_eye));
        const float cos_halfway = dot3(unit_or(to_eye + light.direction, finish->normal), finish->normal);
        brdf = brdf * (1 - largest(finish->sheen) * sheen_albedo(finish->sheen_roughness, cos_view)) +
               finish->sheen * sheen_lobe(finish->sheen_roughness, cos_view, cos_light, cos_halfway);
    }
    return brdf * light.irradiance * cos_light;
}

INLINE float3 unshadowed_fill(const Finish* finish, float3 to_eye, const Environment* environment,
                              global const float4* map) {
    // Under a sky, surfaces that turn from the eye darken a little, which shows the folds of things in shadow.
    const float facing =
        environment->kind == ENVIRONMENT_SKY ? 0.7f + 0.55f * saturate(dot3(finish->normal, to_eye)) : 1;
    return facing * environment_fill(environment, map, finish->normal);
}

INLINE float3 reflected_under_sheen(const Finish* finish, float3 to_eye, float3 fill, float3 mirrored) {
    if (finish->specular + finish->metallic == 0) return finish->color * fill;
    const float3 gloss = specular_color(finish, grazing(dot3(finish->normal, to_eye)) * square(1 - finish->roughness));
    return (1 - finish->metallic) * (1 - gloss) * finish->color * fill + gloss * mix(mirrored, fill, finish->roughness);
}

// `fill` is the mean radiance on the surface, and `mirrored` the radiance from where a mirror would look.
INLINE float3 reflected_environment(const Finish* finish, float3 to_eye, float3 fill, float3 mirrored) {
    const float3 under = reflected_under_sheen(finish, to_eye, fill, mirrored);
    if (!has_sheen(finish)) return under;
    const float3 nap = finish->sheen * sheen_albedo(finish->sheen_roughness, saturate(dot3(finish->normal, to_eye)));
    return (1 - largest(nap)) * under + nap * fill;
}
