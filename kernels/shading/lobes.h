// Turns glTF's material into the BSDF's lobes. Each layer gets what the one above it does not reflect, and rough lobes
// are scaled up by the energy that they lose by ignoring multiple scattering among microfacets (Turquin, "Practical
// Multiple Scattering Compensation for Microfacet Models", 2019).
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
    // At an index of 1 there is no surface, and no microfacet that would explain a direction.
    const float eta = layers->eta >= 1 ? fmax(layers->eta, 1.01f) : fmin(layers->eta, 1 / 1.01f);
    Bsdf bsdf = {view,
                 params->color,
                 (float3)(0),
                 (float3)(0),
                 params->color,
                 roughness_to_alpha(params->roughness),
                 0,
                 eta,
                 layers->is_thin,
                 0,
                 roughness_to_alpha(layers->coat_roughness),
                 0,
                 0,
                 0};
    if (params->specular + params->metallic + layers->transmission + layers->coat == 0 && !has_sheen(params))
        return bsdf;

    float coat_albedo = 0;
    if (layers->coat > 0) {
        const float coat_single_scatter = lookup_albedo(table, LAYER_OF_MIRROR, view.z, layers->coat_roughness);
        bsdf.coat = layers->coat * mix(1.0f, 1 / coat_single_scatter, COAT_F0);
        coat_albedo = saturate(bsdf.coat * mix(lookup_albedo(table, LAYER_OF_GRAZING, view.z, layers->coat_roughness),
                                               coat_single_scatter, COAT_F0));
    }
    float sheen_reflectance = 0;
    if (has_sheen(params)) {
        bsdf.sheen = (1 - coat_albedo) * params->sheen;
        bsdf.sheen_roughness = params->sheen_roughness;
        sheen_reflectance = max_component(bsdf.sheen) * sheen_albedo(params->sheen_roughness, view.z);
    }
    const float below = 1 - coat_albedo - sheen_reflectance;
    const float metal = below * params->metallic;
    const float glass = below * (1 - params->metallic) * layers->transmission;
    const float dielectric = below * (1 - params->metallic) * (1 - layers->transmission);

    const float single_scatter = lookup_albedo(table, LAYER_OF_MIRROR, view.z, params->roughness);
    const float grazing_albedo = lookup_albedo(table, LAYER_OF_GRAZING, view.z, params->roughness);
    const float3 f0 = dielectric_f0(params);
    const float3 dielectric_scale = params->specular * mix((float3)(1), (float3)(1 / single_scatter), f0);
    const float3 metal_scale = metal * (1 + params->color * (1 / single_scatter - 1));
    bsdf.f0 = dielectric * dielectric_scale * f0 + metal_scale * params->color;
    bsdf.f90 = dielectric * dielectric_scale + metal_scale;
    bsdf.diffuse *=
        dielectric *
        saturate(1 - max_component(dielectric_scale * mix((float3)(grazing_albedo), (float3)(single_scatter), f0)));
    if (glass > 0)
        bsdf.glass =
            glass / (layers->is_thin ? single_scatter : glass_albedo(table, bsdf.eta, view.z, params->roughness));

    const float specular_albedo =
        mean_channel(bsdf.f0) * (single_scatter - grazing_albedo) + mean_channel(bsdf.f90) * grazing_albedo;
    const float inv_total =
        1 / fmax(mean_channel(bsdf.diffuse) + sheen_reflectance + specular_albedo + glass + coat_albedo, 1e-20f);
    bsdf.specular_probability = specular_albedo * inv_total;
    bsdf.glass_probability = glass * inv_total;
    bsdf.coat_probability = coat_albedo * inv_total;
    return bsdf;
}
