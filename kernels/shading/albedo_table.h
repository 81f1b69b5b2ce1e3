// The directional albedo of the single-scattering microfacet lobes, for energy compensation. Each row of a layer has
// one roughness. Along a row the view's cosine grows quadratically, since the albedo changes fastest at grazing angles.
#include "kernels/common/math.h"
#include "kernels/common/path_types.h"

// The glass layers cover relative indices of refraction from 1/4 to 4, and lie closest together around 1.
#define MAX_IOR_CONTRAST 0.6f

INLINE float eta_of_layer(uint layer) {
    const float position = 2.0f * (layer - FIRST_GLASS_LAYER) / (GLASS_LAYERS - 1) - 1;
    const float contrast = MAX_IOR_CONTRAST * copysign(fmax(square(position), 0.001f), position);
    return (1 + contrast) / (1 - contrast);
}

INLINE float lookup_albedo(global const float* table, uint layer, float cosine, float roughness) {
    const float x = sqrt(saturate(cosine)) * (ALBEDO_SIDE - 1);
    const float y = saturate(roughness) * (ALBEDO_SIDE - 1);
    const uint column = min((uint)x, ALBEDO_SIDE - 2U);
    const uint row = min((uint)y, ALBEDO_SIDE - 2U);
    global const float* at = table + (layer * ALBEDO_SIDE + row) * ALBEDO_SIDE + column;
    return mix(mix(at[0], at[1], x - column), mix(at[ALBEDO_SIDE], at[ALBEDO_SIDE + 1], x - column), y - row);
}

INLINE float glass_albedo(global const float* table, float eta, float cosine, float roughness) {
    const float contrast = (eta - 1) / (eta + 1) / MAX_IOR_CONTRAST;
    const float position = (copysign(sqrt(saturate(fabs(contrast))), contrast) + 1) * (0.5f * (GLASS_LAYERS - 1));
    const uint layer = min((uint)position, GLASS_LAYERS - 2U);
    return mix(lookup_albedo(table, FIRST_GLASS_LAYER + layer, cosine, roughness),
               lookup_albedo(table, FIRST_GLASS_LAYER + layer + 1, cosine, roughness), position - layer);
}
