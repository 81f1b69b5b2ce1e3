// Fills the albedo table. Work-items run over cosines along x, and over the rows of all layers along y.
#include "kernels/common/launch.h"
#include "kernels/common/sampler.h"
#include "kernels/shading/albedo_table.h"
#include "kernels/shading/bsdf.h"

// The weight of a visible-normal sample, G2 / G1: the fraction of the light scattered that way that no other microfacet
// blocks.
INLINE float shadowing_weight(float alpha, float3 view, float cos_light) {
    if (!(cos_light > 0)) return 0;
    return 2 * cos_light * ggx_visibility(alpha, view.z, cos_light) * (view.z + ggx_stretch(alpha, view.z));
}

kernel void tabulate_albedo(LAUNCH_PARAMETERS, uint samples, global float* restrict table) {
    if (HAS_WORK) {
        const uint layer = ITEM.y / ALBEDO_SIDE;
        const float cosine = fmax(square(ITEM.x / (ALBEDO_SIDE - 1.0f)), 1e-3f);
        const float alpha = roughness_to_alpha(ITEM.y % ALBEDO_SIDE / (ALBEDO_SIDE - 1.0f));
        const float3 view = (float3)(sqrt(1 - square(cosine)), 0, cosine);
        float sum = 0;
        for (uint i = 0; i < samples; ++i) {
            const float2 random = (float2)(to_unit_float(reverse_bits(i)) + 0.5f / samples, (i + 0.5f) / samples);
            const float3 micro_normal = sample_visible_normal(view, alpha, random);
            const float reflected = shadowing_weight(alpha, view, reflect_about(micro_normal, view).z);
            if (layer < FIRST_GLASS_LAYER) {
                sum += layer == LAYER_OF_MIRROR ? reflected : reflected * schlick_weight(dot3(view, micro_normal));
            } else {
                const float eta = eta_of_layer(layer);
                const float transmitted = shadowing_weight(alpha, view, -refract_through(micro_normal, view, eta).z);
                sum += mix(transmitted, reflected, fresnel_dielectric(dot3(view, micro_normal), eta));
            }
        }
        table[ITEM_INDEX] = sum / samples;
    }
    COUNT_COMPLETION;
}
