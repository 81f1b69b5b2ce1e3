// Tone mapping: from radiance to the values that a screen takes.
#include "kernels/common/math.h"
#include "kernels/view_types.h"

// Leaves all but the brightest colours as they are. Those roll off toward white, keeping their hue.
INLINE float3 neutral_tone(float3 color) {
    const float knee = 0.6f;
    const float peak = max_component(color);
    if (peak <= knee) return color;
    const float rolled = 1 - square(1 - knee) / (peak + 1 - 2 * knee);
    const float excess = 0.12f * (peak - rolled);
    return mix(color * (rolled / peak), (float3)(rolled), excess / (1 + excess));
}

// Narkowicz's fit to the ACES curve, 2015.
INLINE float3 filmic_tone(float3 color) {
    const float3 x = 0.7f * color;
    return x * (2.51f * x + 0.03f) / (x * (2.43f * x + 0.59f) + 0.14f);
}

INLINE float3 tone_map(float3 color, uint curve) {
    color = fmin(fmax(color, 0.0f), 1e6f);
    return curve == TONE_MAP_NEUTRAL ? neutral_tone(color) : curve == TONE_MAP_FILMIC ? filmic_tone(color) : color;
}

// The sRGB curve. Two square roots stand in for its power, right to a quarter of an 8-bit step.
INLINE float3 to_srgb(float3 linear) {
    const float3 x = fmin(fmax(linear, 0.0f), 1.0f);
    const float3 root2 = sqrt(x);
    const float3 root4 = sqrt(root2);
    return select(-0.079603f + 0.310463f * root4 + 0.819456f * root2 - 0.050749f * x, 12.92f * x, x <= 0.0031308f);
}
