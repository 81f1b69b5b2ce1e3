#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/scene/math.h"
#include "engine/support/size.h"

namespace gnomon {

/// Four bytes a texel, RGBA, top row first. The slot that uses it says whether it is sRGB.
struct Texture {
    std::string name;
    Size size;
    std::vector<uint8_t> rgba;
};

enum class Wrap : uint8_t { repeat, clamp, mirror };

/// How a material reads a texture. UV (0, 0) is the image's top left corner.
struct TextureSlot {
    int texture = -1;  ///< none if negative
    int uv_set = 0;    ///< 0 or 1
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    /// The rows of an affine map, applied to (u, v, 1).
    vec3 u_row{1, 0, 0};
    vec3 v_row{0, 1, 0};
    bool nearest = false;  ///< magnify with the nearest texel, without filtering

    bool operator==(const TextureSlot&) const = default;
};

enum class AlphaMode : uint8_t { opaque, mask, blend };

/// glTF's metallic-roughness model. Colours are linear. The defaults are a purely diffuse light grey.
struct Material {
    std::string name;
    vec3 color{0.7F};
    float alpha = 1;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    float metallic = 0;
    float roughness = 1;
    /// Scales the reflection off a non-metal: 1 in glTF, 0 for a purely diffuse surface.
    float specular = 0;
    float ior = 1.5F;
    vec3 emission{0};
    float normal_scale = 1;
    bool unlit = false;

    TextureSlot color_map;               ///< sRGB, with alpha
    TextureSlot metallic_roughness_map;  ///< roughness in G, metalness in B
    TextureSlot normal_map;
    TextureSlot emission_map;      ///< sRGB
    TextureSlot transmission_map;  ///< in R

    float transmission = 0;  ///< the fraction of the surface that is glass, tinted by `color`
    bool thin = false;       ///< the glass is a thin pane, which has no volume and does not refract
    /// The attenuation colour: what white light becomes after `volume_distance` inside the glass.
    vec3 volume_color{1};
    float volume_distance = 1;
    float coat = 0;  ///< the weight of the clear coat, whose gloss shows only in path mode
    float coat_roughness = 0;

    vec3 specular_color{1};  ///< tints a non-metal's reflectance at normal incidence
    vec3 sheen{0};           ///< the colour of the sheen lobe, as on velvet
    float sheen_roughness = 0;
    TextureSlot specular_map;         ///< in alpha
    TextureSlot specular_color_map;   ///< sRGB
    TextureSlot sheen_map;            ///< sRGB
    TextureSlot sheen_roughness_map;  ///< in alpha

    bool operator==(const Material&) const = default;
};

inline std::array<TextureSlot*, 9> slots_of(Material& material) {
    return {&material.color_map,          &material.metallic_roughness_map,
            &material.normal_map,         &material.emission_map,
            &material.transmission_map,   &material.specular_map,
            &material.specular_color_map, &material.sheen_map,
            &material.sheen_roughness_map};
}

}  // namespace gnomon
