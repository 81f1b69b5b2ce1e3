// The environment light: a sky, a uniform colour or an environment map.
#include "kernels/lights/environment_map.h"

// A clear sky that warms and dims as the sun sinks. It is drawn by eye, not derived.
typedef struct {
    float3 zenith;
    float3 horizon;
    float3 ground;
    float3 glow;
} SkyColors;

INLINE SkyColors sky_colors(const Environment* environment) {
    const float sun_height = dot3(environment->toward_sun.xyz, environment->zenith.xyz);
    const float day = smoothstep(0.0f, 0.35f, sun_height);
    const float3 scale = environment->color.xyz * mix(0.12f, 1.0f, smoothstep(-0.15f, 0.2f, sun_height));
    const SkyColors colors = {
        scale * mix((float3)(0.13f, 0.19f, 0.40f), (float3)(0.16f, 0.31f, 0.66f), day),
        scale * mix((float3)(0.72f, 0.52f, 0.42f), (float3)(0.62f, 0.69f, 0.78f), day),
        scale * (float3)(0.22f, 0.20f, 0.18f),
        scale * mix((float3)(1.1f, 0.45f, 0.12f), (float3)(0.5f, 0.42f, 0.3f), day),
    };
    return colors;
}

// The environment's radiance in a unit direction.
INLINE float3 environment_radiance(const Environment* environment, global const float4* map, float3 direction) {
    if (HAS_MAP) return map_radiance(environment, map, direction, false);
    if (environment->kind == ENVIRONMENT_UNIFORM) return environment->color.xyz;
    const SkyColors sky = sky_colors(environment);
    const float height = dot3(direction, environment->zenith.xyz);
    const float haze = square(square(1 - fabs(height)));
    const float near_sun = square(square(square(saturate(dot3(direction, environment->toward_sun.xyz)))));
    const float3 far_color = height > 0 ? sky.zenith : sky.ground;
    const float depth = height > 0 ? haze : square(square(haze));
    return mix(far_color, sky.horizon, depth) + sky.glow * near_sun * (height > 0 ? 1 : depth);
}

// The radiance that a camera ray sees when it misses. A floor is bright and plain, and fades into the horizon.
INLINE float3 background_radiance(const Frame* frame, global const float4* map, float3 direction) {
    const Environment* environment = &frame->environment;
    const float depth = -dot3(direction, environment->zenith.xyz);
    const float3 radiance = environment_radiance(environment, map, direction);
    if (HAS_MAP != 0 || !frame->shows_floor || environment->kind != ENVIRONMENT_SKY || depth <= 0) return radiance;
    const float3 horizon = sky_colors(environment).horizon;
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
    const SkyColors sky = sky_colors(environment);
    const float upward = 0.5f + 0.5f * dot3(normal, environment->zenith.xyz);
    const float sunward = 0.5f + 0.5f * dot3(normal, environment->toward_sun.xyz);
    return mix(0.85f * sky.ground, 0.6f * mix(sky.zenith, sky.horizon, 0.7f), upward) +
           0.3f * square(sunward) * sky.glow;
}
