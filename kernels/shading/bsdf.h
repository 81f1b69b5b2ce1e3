// The BSDF: a sum of a diffuse, a sheen, a specular, a glass and a coat lobe. Directions are of unit length, point away
// from the surface, and are in a shading frame whose z is the normal on the viewer's side. Even the smoothest lobe has
// a width, so every direction has a pdf and there are no delta lobes.
#include "kernels/common/scene_types.h"
#include "kernels/shading/microfacet.h"
#include "kernels/shading/sheen.h"

// lobes.h works these out from a material. Colours and weights hold all the factors that do not vary with the light.
typedef struct {
    float3 view;
    float3 diffuse;
    float3 f0;  // the specular reflectance at normal incidence, and below at grazing incidence
    float3 f90;
    float3 tint;  // of the light that the glass transmits
    float alpha;
    float glass;
    float eta;  // the index of refraction beyond the surface over that before it
    uint is_thin;
    float coat;
    float coat_alpha;
    // The probabilities of sampling each lobe. The diffuse lobe's is what is left of 1.
    float specular_probability;
    float glass_probability;
    float coat_probability;
    float3 sheen;  // is sampled with the diffuse lobe
    float sheen_roughness;
} Bsdf;

typedef struct {
    float3 value;  // times the light's cosine
    float pdf;     // the pdf with which `sample_bsdf` gives that direction
} BsdfEval;

#define COAT_F0 0.04f

// The exact Fresnel reflectance of a dielectric for unpolarised light. It is 1 under total internal reflection.
INLINE float fresnel_dielectric(float cosine, float eta) {
    const float root_squared = square(eta) - 1 + square(cosine);
    if (root_squared <= 0) return 1;
    const float root = sqrt(root_squared);
    const float slanted = square(eta) * cosine;
    return 0.5f * (square((cosine - root) / (cosine + root)) + square((slanted - root) / (slanted + root)));
}

// Samples a microfacet normal from the distribution of visible normals (VNDF; Dupuy and Benyoub, "Sampling Visible GGX
// Normals with Spherical Caps", 2023).
INLINE float3 sample_visible_normal(float3 view, float alpha, float2 random) {
    const float3 stretched = unit((float3)(alpha * view.x, alpha * view.y, view.z));
    const float height = (1 - random.y) * (1 + stretched.z);
    const float sine = sqrt(saturate(1 - square(height - stretched.z)));
    return unit((float3)(alpha * (stretched.x + sine * cospi(2 * random.x)),
                         alpha * (stretched.y + sine * sinpi(2 * random.x)), height));
}

// The refracted direction. Not valid under total internal reflection.
INLINE float3 refract_through(float3 micro_normal, float3 view, float eta) {
    const float cosine = dot3(view, micro_normal);
    return unit(along(-view, micro_normal, cosine - sqrt(fmax(square(eta) - 1 + square(cosine), 0.0f))));
}

// Microfacet reflection without the Fresnel term. Returns the value in x, and the direction's pdf in y.
INLINE float2 microfacet_reflection(float3 micro_normal, float alpha, float3 view, float cos_light) {
    const float distribution = ggx_distribution(alpha, square(micro_normal.x) + square(micro_normal.y));
    return distribution *
           (float2)(ggx_visibility(alpha, view.z, cos_light) * cos_light, 0.5f / (view.z + ggx_stretch(alpha, view.z)));
}

// The same for transmission through the glass, with its Fresnel term (Walter et al., "Microfacet Models for Refraction
// through Rough Surfaces", 2007). Radiance is not scaled by the index: that cancels on the way out, and an open mesh
// has no way out.
INLINE float2 microfacet_transmission(const Bsdf* bsdf, float3 light) {
    const float3 sum =
        bsdf->is_thin ? bsdf->view + (float3)(light.x, light.y, -light.z) : along(bsdf->view, light, bsdf->eta);
    const float3 micro_normal = unit_or(sum.z < 0 ? -sum : sum, (float3)(0, 0, 1));
    const float cos_view = dot3(bsdf->view, micro_normal);
    const float cos_light = -dot3(light, micro_normal);
    if (!(cos_view > 0 && (bsdf->is_thin || cos_light > 0))) return (float2)(0);
    const float jacobian = bsdf->is_thin ? 1 : 4 * square(bsdf->eta) * cos_view * cos_light / dot3(sum, sum);
    return microfacet_reflection(micro_normal, bsdf->alpha, bsdf->view, -light.z) * jacobian *
           (1 - fresnel_dielectric(cos_view, bsdf->eta));
}

INLINE BsdfEval evaluate_bsdf(const Bsdf* bsdf, float3 light) {
    BsdfEval total = {(float3)(0), 0};
    if (light.z <= 0) {
        if (bsdf->glass_probability == 0 || light.z == 0) return total;
        const float2 transmitted = microfacet_transmission(bsdf, light);
        total.value = bsdf->tint * (bsdf->glass * transmitted.x);
        total.pdf = bsdf->glass_probability * transmitted.y;
        return total;
    }
    const float microfacet_probability = bsdf->specular_probability + bsdf->glass_probability + bsdf->coat_probability;
    total.value = bsdf->diffuse * (light.z / PI);
    if (HAS_TINTS != 0 && max_component(bsdf->sheen) > 0) {
        const float cos_half = unit(bsdf->view + light).z;
        total.value += bsdf->sheen * (sheen_lobe(bsdf->sheen_roughness, bsdf->view.z, light.z, cos_half) * light.z);
    }
    total.pdf = saturate(1 - microfacet_probability) * (light.z / PI);
    if (microfacet_probability == 0) return total;

    const float3 micro_normal = unit(bsdf->view + light);
    const float cosine = dot3(bsdf->view, micro_normal);
    const float2 rough = microfacet_reflection(micro_normal, bsdf->alpha, bsdf->view, light.z);
    const float fresnel = bsdf->glass_probability > 0 ? fresnel_dielectric(cosine, bsdf->eta) : 0;
    total.value += rough.x * (mix(bsdf->f0, bsdf->f90, schlick_weight(cosine)) + bsdf->glass * fresnel);
    total.pdf += rough.y * (bsdf->specular_probability + bsdf->glass_probability * fresnel);
    if (bsdf->coat_probability == 0) return total;

    const float2 coat = microfacet_reflection(micro_normal, bsdf->coat_alpha, bsdf->view, light.z);
    total.value += coat.x * bsdf->coat * mix(COAT_F0, 1.0f, schlick_weight(cosine));
    total.pdf += coat.y * bsdf->coat_probability;
    return total;
}

// Samples a direction, or returns zero if the microfacet sends it to the wrong side. `choices` pick the lobe, and
// between reflection and transmission.
INLINE float3 sample_bsdf(const Bsdf* bsdf, float2 choices, float2 random) {
    if (choices.x >= bsdf->glass_probability + bsdf->specular_probability + bsdf->coat_probability)
        return sample_cosine_hemisphere(random);
    const bool is_coat = choices.x >= bsdf->glass_probability + bsdf->specular_probability;
    const float3 micro_normal = sample_visible_normal(bsdf->view, is_coat ? bsdf->coat_alpha : bsdf->alpha, random);
    const float3 mirrored = reflect_about(micro_normal, bsdf->view);
    if (choices.x >= bsdf->glass_probability ||
        choices.y < fresnel_dielectric(dot3(bsdf->view, micro_normal), bsdf->eta)) {
        return mirrored.z > 0 ? mirrored : (float3)(0);
    }
    const float3 transmitted = bsdf->is_thin ? (float3)(mirrored.x, mirrored.y, -mirrored.z)
                                             : refract_through(micro_normal, bsdf->view, bsdf->eta);
    return transmitted.z < 0 ? transmitted : (float3)(0);
}
