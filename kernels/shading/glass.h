// The transmittance of a surface along one ray, ignoring its roughness.
#include "kernels/shading/lobes.h"
#include "kernels/traversal/filter.h"

// The alpha coverage: the fraction of the surface that is there at all.
INLINE float coverage_at(const Scene* scene, const Surface* surface, int primitive) {
    global const Material* material = material_of(scene, surface->corners.w);
    if (!material->blends) return 1;
    return is_sphere(scene, primitive) ? material->color.w
                                       : saturate(alpha_at(scene, material, surface->corners, surface->barycentrics));
}

// The transmittance of the glass lobe. `cosine` is taken on the side of the lower index, so a shadow ray that is not
// refracted loses as much on its way out of a ball or a slab as a refracted ray would.
INLINE float3 glass_transmittance(const MaterialParams* params, const Layers* layers, float cosine) {
    const float coat_reflectance = layers->coat * mix(COAT_F0, 1.0f, schlick_weight(cosine));
    const float glass_reflectance = fresnel_dielectric(cosine, fmax(layers->eta, 1 / layers->eta));
    return params->color *
           ((1 - params->metallic) * layers->transmission * (1 - coat_reflectance) * (1 - glass_reflectance));
}
