// The environment light: a sky, a uniform colour or an environment map.
#include "kernels/lights/environment_map.h"

// The environment's radiance in a unit direction.
INLINE float3 environment_radiance(const Environment* environment, global const float4* map, float3 direction) {
    if (HAS_MAP) return map_radiance(environment, map, direction, false);
    if (environment->kind == ENVIRONMENT_UNIFORM) return environment->color.xyz;
    const SkyColors* sky = &environment->sky;
    const float height = dot3(direction, environment->zenith.xyz);
    const float haze = square(square(1 - fabs(height)));
    const float near_sun = square(square(square(saturate(dot3(direction, environment->toward_sun.xyz)))));
    const float3 far_color = height > 0 ? sky->zenith.xyz : sky->ground.xyz;
    const float depth = height > 0 ? haze : square(square(haze));
    return mix(far_color, sky->horizon.xyz, depth) + sky->glow.xyz * near_sun * (height > 0 ? 1 : depth);
}

// The radiance that a camera ray sees when it misses. A floor is bright and plain, and fades into the horizon.
INLINE float3 background_radiance(const Frame* frame, global const float4* map, float3 direction) {
    const Environment* environment = &frame->environment;
    const float depth = -dot3(direction, environment->zenith.xyz);
    const float3 radiance = environment_radiance(environment, map, direction);
    if (HAS_MAP != 0 || !frame->shows_floor || environment->kind != ENVIRONMENT_SKY || depth <= 0) return radiance;
    const float3 horizon = environment->sky.horizon.xyz;
    const float3 underfoot = 0.62f * mix(horizon, (float3)(luminance(horizon)), 0.6f);
    return mix(mix(underfoot, horizon, square(1 - depth)), radiance, square(square(saturate(1 - 30 * depth))));
}

// The environment without the suns that direct mode has extracted from it as separate lights.
INLINE float3 diffuse_environment(const Environment* environment, global const float4* map, float3 direction) {
    if (HAS_MAP) return map_radiance(environment, map, direction, environment->has_suns_apart);
    return environment_radiance(environment, map, direction);
}

// The ambient term: the mean unshadowed radiance on a surface with that normal. Direct mode lights shadows with it. For
// the sky it is paler than the sky itself, as it also stands in for the scene's indirect light.
INLINE float3 ambient_radiance(const Environment* environment, global const float4* map, float3 normal) {
    if (HAS_MAP) return map_ambient(environment, map, normal);
    if (environment->kind == ENVIRONMENT_UNIFORM) return environment->color.xyz;
    const SkyColors* sky = &environment->sky;
    const float upward = 0.5f + 0.5f * dot3(normal, environment->zenith.xyz);
    const float sunward = 0.5f + 0.5f * dot3(normal, environment->toward_sun.xyz);
    return mix(0.85f * sky->ground.xyz, 0.6f * mix(sky->zenith.xyz, sky->horizon.xyz, 0.7f), upward) +
           0.3f * square(sunward) * sky->glow.xyz;
}
