// From glTF's material to lobes. Each layer gets what the one above it does not reflect, and rough lobes are scaled up
// by what they lose to further bounces among their facets (Turquin, "Practical Multiple Scattering Compensation for
// Microfacet Models", 2019).
#include "kernels/shading/albedo_table.h"
#include "kernels/shading/bsdf.h"
#include "kernels/shading/material.h"
#include "kernels/shading/media.h"

// The glass and the coat of a material.
typedef struct {
    float transmission;
    float coat;
    float coat_roughness;
    uint is_thin;
    float eta;  // the index of refraction beyond the surface over that before it
} Layers;

// Whether it is glass with an inside.
INLINE bool is_solid(const Layers* layers) {
    return layers->transmission > 0 && !layers->is_thin;
}

INLINE Layers layers_at(const Scene* scene, const Surface* surface, int primitive, float footprint, Media media) {
    Layers layers = {0, 0, 0, 0, 1};
    if (primitive == GROUND) return layers;
    global const Material* material = material_of(scene, surface->corners.w);
    if (material->unlit) return layers;
    layers.transmission = material->transmission;
    if (material->transmission_map.width != 0 && !is_sphere(scene, primitive)) {
        layers.transmission *= read_map(scene, &material->transmission_map, surface, footprint, false).x;
    }
    layers.is_thin = material->thin;
    const bool is_leaving = surface->is_back && is_solid(&layers);
    if (HAS_GLASS && layers.transmission > 0) layers.eta = relative_ior(scene, media, surface->corners.w, is_leaving);
    layers.coat = is_leaving ? 0 : material->coat;
    layers.coat_roughness = material->coat_roughness;
    return layers;
}

INLINE Bsdf bsdf_of(const MaterialParams* params, const Layers* layers, float3 view, global const float* table) {
    // At an index of 1 there is no surface, and no facet that would explain a direction.
    const float eta = layers->eta >= 1 ? fmax(layers->eta, 1.01f) : fmin(layers->eta, 1 / 1.01f);
    Bsdf bsdf = {view,
                 params->color,
                 (float3)(0),
                 (float3)(0),
                 params->color,
                 alpha_of(params->roughness),
                 0,
                 eta,
                 layers->is_thin,
                 0,
                 alpha_of(layers->coat_roughness),
                 0,
                 0,
                 0};
    if (params->specular + params->metallic + layers->transmission + layers->coat == 0 && !has_sheen(params))
        return bsdf;

    float off_coat = 0;
    if (layers->coat > 0) {
        const float kept_by_coat = albedo_in(table, LAYER_OF_MIRROR, view.z, layers->coat_roughness);
        bsdf.coat = layers->coat * mix(1.0f, 1 / kept_by_coat, COAT_HEAD_ON);
        off_coat = saturate(bsdf.coat * mix(albedo_in(table, LAYER_OF_GRAZING, view.z, layers->coat_roughness),
                                            kept_by_coat, COAT_HEAD_ON));
    }
    float off_sheen = 0;
    if (has_sheen(params)) {
        bsdf.sheen = (1 - off_coat) * params->sheen;
        bsdf.sheen_roughness = params->sheen_roughness;
        off_sheen = largest(bsdf.sheen) * sheen_albedo(params->sheen_roughness, view.z);
    }
    const float below = 1 - off_coat - off_sheen;
    const float metal = below * params->metallic;
    const float glass = below * (1 - params->metallic) * layers->transmission;
    const float plastic = below * (1 - params->metallic) * (1 - layers->transmission);

    const float whole = albedo_in(table, LAYER_OF_MIRROR, view.z, params->roughness);
    const float at_edge = albedo_in(table, LAYER_OF_GRAZING, view.z, params->roughness);
    const float3 head_on = dielectric_head_on(params);
    const float3 gloss = params->specular * mix((float3)(1), (float3)(1 / whole), head_on);
    const float3 shine = metal * (1 + params->color * (1 / whole - 1));
    bsdf.head_on = plastic * gloss * head_on + shine * params->color;
    bsdf.edge_on = plastic * gloss + shine;
    bsdf.diffuse *= plastic * saturate(1 - largest(gloss * mix((float3)(at_edge), (float3)(whole), head_on)));
    if (glass > 0)
        bsdf.glass = glass / (layers->is_thin ? whole : glass_albedo(table, bsdf.eta, view.z, params->roughness));

    const float off_gloss = mean_channel(bsdf.head_on) * (whole - at_edge) + mean_channel(bsdf.edge_on) * at_edge;
    const float per_total = 1 / fmax(mean_channel(bsdf.diffuse) + off_sheen + off_gloss + glass + off_coat, 1e-20f);
    bsdf.gloss_odds = off_gloss * per_total;
    bsdf.glass_odds = glass * per_total;
    bsdf.coat_odds = off_coat * per_total;
    return bsdf;
}
