// A material at one point, with its textures read.
#include "kernels/common/frame_types.h"
#include "kernels/common/texture.h"
#include "kernels/shading/microfacet.h"
#include "kernels/shading/surface.h"

typedef struct {
    float3 color;
    float3 emission;
    float3 normal;  // for shading, with the normal map
    float metallic;
    float roughness;
    float specular;
    float ior;
    bool is_unlit;  // its colour is in `emission`, and nothing else counts
    float3 specular_color;
    float3 sheen;
    float sheen_roughness;
} MaterialParams;

// Ray cone level of detail: reads the mip level whose texels are as wide as `footprint` is on the surface (after
// Akenine-Moller et al., "Texture Level of Detail Strategies for Real-Time Ray Tracing", 2019).
INLINE float4 read_map(const Scene* scene, global const TextureSlot* slot, const Surface* surface, float footprint,
                       bool is_srgb) {
    const UvTriangle uv = uv_triangle(scene, slot, surface->corners);
    const float texels = fabs(uv.edge1.x * uv.edge2.y - uv.edge1.y * uv.edge2.x) * slot->width * slot->height;
    const float area = dot3(fabs(cross3(surface->edge1, surface->edge2)), fabs(surface->normal));
    // The level is half the logarithm of the texels in the footprint, rounded, which a float's exponent gives.
    const int level = min((as_int(fmax(square(footprint) * texels / area, 1.0f)) >> 23) - 126, 32) / 2;
    return read_texture(scene, slot, uv_at(uv, surface->barycentrics), level, is_srgb);
}

// Applies the normal map. The tangents follow the texture's axes across the triangle. The map's green points up the
// image, against v.
INLINE float3 mapped_normal(const Scene* scene, global const Material* material, const Surface* surface,
                            float footprint) {
    const UvTriangle uv = uv_triangle(scene, &material->normal_map, surface->corners);
    const float handedness = sign(uv.edge1.x * uv.edge2.y - uv.edge1.y * uv.edge2.x);
    const float3 n = surface->shading_normal;
    const float3 dp_du = handedness * (uv.edge2.y * surface->edge1 - uv.edge1.y * surface->edge2);
    const float3 dp_dv = handedness * (uv.edge1.x * surface->edge2 - uv.edge2.x * surface->edge1);
    const float3 tangent = unit_or(along(dp_du, n, -dot3(dp_du, n)), 0);
    const float3 bitangent = cross3(n, tangent) * -sign(dot3(cross3(n, tangent), dp_dv));
    const float3 map_normal = 2 * read_map(scene, &material->normal_map, surface, footprint, false).xyz - 1;
    const float scale = surface->is_back ? -material->normal_scale : material->normal_scale;
    return unit_or(scale * (map_normal.x * tangent + map_normal.y * bitangent) + fmax(map_normal.z, 0.05f) * n, n);
}

INLINE bool is_emissive(global const Material* material) {
    return material->unlit || max_component(material->emission.xyz) > 0;
}

INLINE float3 highlighted(float3 color, bool is_chosen) {
    return is_chosen ? mix(color, (float3)(1, 0.35f, 0.05f), 0.6f) : color;
}

// What an unlit surface keeps of its colour in the shadow of the frame's `unlit_sun`.
#define UNLIT_IN_SHADOW 0.35f

INLINE float3 unlit_radiance(const Frame* frame, float3 color, float3 sun_transmittance) {
    return color * frame->unlit_scale * (1 - (1 - UNLIT_IN_SHADOW) * (1 - sun_transmittance));
}

INLINE void read_tints(const Scene* scene, global const Material* material, const Surface* surface, bool has_maps,
                       float footprint, MaterialParams* params) {
    params->specular_color = material->specular_color.xyz;
    params->sheen = material->sheen.xyz;
    params->sheen_roughness = material->sheen.w;
    if (!has_maps) return;
    if (material->specular_map.width != 0)
        params->specular *= read_map(scene, &material->specular_map, surface, footprint, false).w;
    if (material->specular_color_map.width != 0)
        params->specular_color *= read_map(scene, &material->specular_color_map, surface, footprint, true).xyz;
    if (material->sheen_map.width != 0)
        params->sheen *= read_map(scene, &material->sheen_map, surface, footprint, true).xyz;
    if (material->sheen_roughness_map.width != 0)
        params->sheen_roughness *= read_map(scene, &material->sheen_roughness_map, surface, footprint, false).w;
}

// A dielectric's reflectance at normal incidence (F0), before `specular` scales it.
INLINE float3 dielectric_f0(const MaterialParams* params) {
    const float3 plain = (float3)(f0_from_ior(params->ior));
    return HAS_TINTS != 0 ? fmin(plain * params->specular_color, 1.0f) : plain;
}

INLINE bool has_sheen(const MaterialParams* params) {
    return HAS_TINTS != 0 && max_component(params->sheen) > 0;
}

// Evaluates the material of a primitive, which must not be the ground.
INLINE MaterialParams material_at(const Scene* scene, const Surface* surface, int primitive, float footprint) {
    global const Material* material = material_of(scene, surface->corners.w);
    MaterialParams params = {material->color.xyz, material->emission.xyz, surface->shading_normal,
                             material->metallic,  material->roughness,    material->specular,
                             material->ior,       material->unlit != 0};
    if (!is_sphere(scene, primitive)) {
        params.color *= interpolate_color(scene, surface->corners, surface->barycentrics).xyz;
        if (material->color_map.width != 0)
            params.color *= read_map(scene, &material->color_map, surface, footprint, true).xyz;
        if (material->emission_map.width != 0) {
            params.emission *= read_map(scene, &material->emission_map, surface, footprint, true).xyz;
        }
        if (material->metallic_roughness_map.width != 0) {
            const float4 texel = read_map(scene, &material->metallic_roughness_map, surface, footprint, false);
            params.roughness *= texel.y;
            params.metallic *= texel.z;
        }
        if (material->normal_map.width != 0) params.normal = mapped_normal(scene, material, surface, footprint);
    }
    if (HAS_TINTS != 0 && !material->unlit)
        read_tints(scene, material, surface, !is_sphere(scene, primitive), footprint, &params);
    if (material->unlit) {
        params.emission = params.color;
        params.color = params.metallic = params.specular = 0;
    }
    return params;
}

INLINE MaterialParams material_params_at(const Scene* scene, const Environment* environment, const Surface* surface,
                                         int primitive, float footprint) {
    const MaterialParams matt = {environment->ground.xyz, (float3)(0), surface->shading_normal, 0, 1, 0, 1, false};
    if (primitive == GROUND) return matt;
    return material_at(scene, surface, primitive, footprint);
}
