// An equirectangular (latitude-longitude) environment map, with the zenith at the top. It is read only with HAS_MAP.
#include "kernels/common/frame_types.h"
#include "kernels/common/math.h"
#include "kernels/common/path_types.h"

#ifndef HAS_MAP
#define HAS_MAP 0
#endif

// In the map's own space X is to the right of its middle, Y is up, and Z is its middle.
INLINE float3 to_map_space(const Environment* environment, float3 direction) {
    const float3 up = environment->zenith.xyz;
    const float3 middle = environment->map_middle.xyz;
    return (float3)(dot3(direction, cross3(middle, up)), dot3(direction, up), dot3(direction, middle));
}

// The map coordinates of a direction, from 0 to 1 across and down.
INLINE float2 direction_to_map_uv(const Environment* environment, float3 direction) {
    const float3 map_direction = to_map_space(environment, direction);
    return (float2)(0.5f + atan2(map_direction.x, map_direction.z) * (0.5f / PI),
                    atan2(sqrt(square(map_direction.x) + square(map_direction.z)), map_direction.y) * (1 / PI));
}

INLINE float3 direction_on_map(const Environment* environment, float2 uv) {
    const float3 up = environment->zenith.xyz;
    const float3 middle = environment->map_middle.xyz;
    const float azimuth = 2 * uv.x - 1;
    return cospi(uv.y) * up + sinpi(uv.y) * (cospi(azimuth) * middle + sinpi(azimuth) * cross3(middle, up));
}

INLINE float3 map_texel(float4 texel, bool without_suns) {
    return without_suns ? texel.xyz * texel.w : texel.xyz;
}

INLINE float3 map_radiance(const Environment* environment, global const float4* map, float3 direction,
                           bool without_suns) {
    const int width = environment->map_size.x;
    const int height = environment->map_size.y;
    const float2 uv = direction_to_map_uv(environment, direction);
    const float x = saturate(uv.x) * width - 0.5f;
    const float y = saturate(uv.y) * height - 0.5f;
    const int left = ((int)floor(x) + width) % width;
    const int right = (left + 1) % width;
    global const float4* upper = map + MAP_AMBIENT_TEXELS + width * max((int)floor(y), 0);
    global const float4* lower = map + MAP_AMBIENT_TEXELS + width * min((int)floor(y) + 1, height - 1);
    const float weight_x = x - floor(x);
    return environment->color.xyz *
           mix(mix(map_texel(upper[left], without_suns), map_texel(upper[right], without_suns), weight_x),
               mix(map_texel(lower[left], without_suns), map_texel(lower[right], without_suns), weight_x),
               y - floor(y));
}

// Evaluates the map's ambient cube for a normal.
INLINE float3 map_ambient(const Environment* environment, global const float4* map, float3 normal) {
    const float3 map_direction = to_map_space(environment, normal);
    if (environment->has_suns_apart) map += AMBIENT_CUBE_FACES;
    return environment->color.xyz * (square(map_direction.x) * map[map_direction.x < 0 ? 1 : 0].xyz +
                                     square(map_direction.y) * map[map_direction.y < 0 ? 3 : 2].xyz +
                                     square(map_direction.z) * map[map_direction.z < 0 ? 5 : 4].xyz);
}
