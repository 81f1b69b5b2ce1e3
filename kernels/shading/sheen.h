// The sheen of cloth: Estevez and Kulla's distribution of fibres ("Production Friendly Microfacet Sheen BRDF", 2017),
// with Neubelt and Pettineo's visibility ("Crafting a Next-Gen Material Pipeline", 2013).
#include "kernels/common/math.h"

// Below this roughness, the lobe would reflect more light at grazing angles than it receives.
#define MIN_SHEEN_ROUGHNESS 0.25f

INLINE float sheen_lobe(float roughness, float cos_view, float cos_light, float cos_half) {
    const float inv_alpha = 1 / square(fmax(roughness, MIN_SHEEN_ROUGHNESS));
    const float distribution = (2 + inv_alpha) / (2 * PI) * pow(saturate(1 - square(cos_half)), 0.5f * inv_alpha);
    return distribution / fmax(4 * (cos_light + cos_view - cos_light * cos_view), 1e-4f);
}

// The directional albedo of a white sheen. It is a least-squares fit to the lobe's integral, within 0.08.
INLINE float sheen_albedo(float roughness, float cos_view) {
    const float x = 1 / fmax(roughness, MIN_SHEEN_ROUGHNESS);
    const float3 terms = (float3)(1, sqrt(fmax(cos_view, 0.0f)), cos_view);
    const float3 factors = (float3)(-0.7227f, -1.4902f, 1.3482f) + x * (float3)(0.2223f, 1.3625f, -2.5442f) +
                           x * x * (float3)(-0.0018f, -0.1485f, 0.0874f);
    return fmin(exp(dot3(terms, factors)), 1.0f);
}
