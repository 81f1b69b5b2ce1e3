// Reflection off a rough surface: the GGX distribution with Smith's height-correlated masking.
#include "kernels/common/math.h"

// GGX's alpha. Below the minimum, a highlight is too narrow for a float.
INLINE float roughness_to_alpha(float roughness) {
    return fmax(square(roughness), 0.002f);
}

// The normal distribution function D. It takes the squared sine of the microfacet's tilt, which keeps its precision
// where the cosine is near 1.
INLINE float ggx_distribution(float alpha, float sine_squared) {
    return square(alpha) / (PI * square(square(alpha) * (1 - sine_squared) + sine_squared));
}

// The square root in Smith's masking function, which is the cosine times 1 + 2 Lambda.
INLINE float ggx_stretch(float alpha, float cosine) {
    return sqrt(square(alpha) + (1 - square(alpha)) * square(cosine));
}

// Masking and shadowing, divided by four times both cosines.
INLINE float ggx_visibility(float alpha, float cos_view, float cos_light) {
    return 0.5f / (cos_light * ggx_stretch(alpha, cos_view) + cos_view * ggx_stretch(alpha, cos_light));
}

INLINE float3 reflect_about(float3 micro_normal, float3 view) {
    return along(-view, micro_normal, 2 * dot3(view, micro_normal));
}

// The weight of the grazing colour in Schlick's Fresnel approximation.
INLINE float schlick_weight(float cosine) {
    const float x = saturate(1 - cosine);
    return square(square(x)) * x;
}

INLINE float f0_from_ior(float ior) {
    return square((ior - 1) / (ior + 1));
}
