// How a surface scatters light: a sum of a diffuse, a sheen, a glossy, a glass and a coat lobe. Directions are of unit
// length, point away from the surface, and are in a space whose z is the normal on the viewer's side. Even the
// smoothest lobe has a width, so every direction has a pdf and no lobe needs special treatment.
#include "kernels/common/scene_types.h"
#include "kernels/shading/microfacet.h"
#include "kernels/shading/sheen.h"

// lobes.h works these out from a material. Colours and weights hold all the factors that do not vary with the light.
typedef struct {
    float3 view;
    float3 diffuse;
    float3 head_on;  // the gloss's colour where the view meets a facet squarely
    float3 edge_on;
    float3 tint;  // of what goes through the glass
    float alpha;
    float glass;
    float eta;  // the index beyond the surface over that before it
    uint is_thin;
    float coat;
    float coat_alpha;
    // The chances of drawing from each lobe add up to 1, with the diffuse one's.
    float gloss_odds;
    float glass_odds;
    float coat_odds;
    float3 sheen;  // is sampled with the diffuse lobe
    float sheen_roughness;
} Bsdf;

typedef struct {
    float3 value;  // times the light's cosine
    float pdf;     // with which `sample_bsdf` gives that direction
} Scattering;

#define COAT_HEAD_ON 0.04f

INLINE float dielectric_reflectance(float cosine, float eta) {
    const float root_squared = square(eta) - 1 + square(cosine);
    if (root_squared <= 0) return 1;
    const float root = sqrt(root_squared);
    const float slanted = square(eta) * cosine;
    return 0.5f * (square((cosine - root) / (cosine + root)) + square((slanted - root) / (slanted + root)));
}

// A facet, as often as the view sees it (Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps", 2023).
INLINE float3 sample_facet(float3 view, float alpha, float2 random) {
    const float3 stretched = unit((float3)(alpha * view.x, alpha * view.y, view.z));
    const float height = (1 - random.y) * (1 + stretched.z);
    const float sine = sqrt(saturate(1 - square(height - stretched.z)));
    return unit((float3)(alpha * (stretched.x + sine * cospi(2 * random.x)),
                         alpha * (stretched.y + sine * sinpi(2 * random.x)), height));
}

// Only where some light gets through.
INLINE float3 refracted_by(float3 facet, float3 view, float eta) {
    const float cosine = dot3(view, facet);
    return unit(along(-view, facet, cosine - sqrt(fmax(square(eta) - 1 + square(cosine), 0.0f))));
}

// Off facets that reflect everything: the value, and the pdf of the direction.
INLINE float2 reflection_by(float3 facet, float alpha, float3 view, float cos_light) {
    const float facets = ggx_pdf(alpha, square(facet.x) + square(facet.y));
    return facets *
           (float2)(ggx_visibility(alpha, view.z, cos_light) * cos_light, 0.5f / (view.z + ggx_stretch(alpha, view.z)));
}

// The same through the glass, less what it reflects (Walter et al., "Microfacet Models for Refraction through Rough
// Surfaces", 2007). Radiance is not scaled by the index: that cancels on the way out, and an open mesh has none.
INLINE float2 transmission_by(const Bsdf* bsdf, float3 light) {
    const float3 sum =
        bsdf->is_thin ? bsdf->view + (float3)(light.x, light.y, -light.z) : along(bsdf->view, light, bsdf->eta);
    const float3 facet = unit_or(sum.z < 0 ? -sum : sum, (float3)(0, 0, 1));
    const float cos_view = dot3(bsdf->view, facet);
    const float cos_light = -dot3(light, facet);
    if (!(cos_view > 0 && (bsdf->is_thin || cos_light > 0))) return (float2)(0);
    const float spread = bsdf->is_thin ? 1 : 4 * square(bsdf->eta) * cos_view * cos_light / dot3(sum, sum);
    return reflection_by(facet, bsdf->alpha, bsdf->view, -light.z) * spread *
           (1 - dielectric_reflectance(cos_view, bsdf->eta));
}

INLINE Scattering scattering_toward(const Bsdf* bsdf, float3 light) {
    Scattering total = {(float3)(0), 0};
    if (light.z <= 0) {
        if (bsdf->glass_odds == 0 || light.z == 0) return total;
        const float2 through = transmission_by(bsdf, light);
        total.value = bsdf->tint * (bsdf->glass * through.x);
        total.pdf = bsdf->glass_odds * through.y;
        return total;
    }
    const float shiny_odds = bsdf->gloss_odds + bsdf->glass_odds + bsdf->coat_odds;
    total.value = bsdf->diffuse * (light.z / PI);
    if (HAS_TINTS != 0 && largest(bsdf->sheen) > 0) {
        const float cos_halfway = unit(bsdf->view + light).z;
        total.value += bsdf->sheen * (sheen_lobe(bsdf->sheen_roughness, bsdf->view.z, light.z, cos_halfway) * light.z);
    }
    total.pdf = saturate(1 - shiny_odds) * (light.z / PI);
    if (shiny_odds == 0) return total;

    const float3 facet = unit(bsdf->view + light);
    const float cosine = dot3(bsdf->view, facet);
    const float2 rough = reflection_by(facet, bsdf->alpha, bsdf->view, light.z);
    const float off_glass = bsdf->glass_odds > 0 ? dielectric_reflectance(cosine, bsdf->eta) : 0;
    total.value += rough.x * (mix(bsdf->head_on, bsdf->edge_on, grazing(cosine)) + bsdf->glass * off_glass);
    total.pdf += rough.y * (bsdf->gloss_odds + bsdf->glass_odds * off_glass);
    if (bsdf->coat_odds == 0) return total;

    const float2 coat = reflection_by(facet, bsdf->coat_alpha, bsdf->view, light.z);
    total.value += coat.x * bsdf->coat * mix(COAT_HEAD_ON, 1.0f, grazing(cosine));
    total.pdf += coat.y * bsdf->coat_odds;
    return total;
}

// Zero if the facet sends it to the wrong side. `choices` pick the lobe, and between reflection and transmission.
INLINE float3 sample_bsdf(const Bsdf* bsdf, float2 choices, float2 random) {
    if (choices.x >= bsdf->glass_odds + bsdf->gloss_odds + bsdf->coat_odds) return sample_cosine(random);
    const bool is_coat = choices.x >= bsdf->glass_odds + bsdf->gloss_odds;
    const float3 facet = sample_facet(bsdf->view, is_coat ? bsdf->coat_alpha : bsdf->alpha, random);
    const float3 mirrored = mirrored_in(facet, bsdf->view);
    if (choices.x >= bsdf->glass_odds || choices.y < dielectric_reflectance(dot3(bsdf->view, facet), bsdf->eta)) {
        return mirrored.z > 0 ? mirrored : (float3)(0);
    }
    const float3 through =
        bsdf->is_thin ? (float3)(mirrored.x, mirrored.y, -mirrored.z) : refracted_by(facet, bsdf->view, bsdf->eta);
    return through.z < 0 ? through : (float3)(0);
}
