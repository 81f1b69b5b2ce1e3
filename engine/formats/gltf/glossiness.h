#pragma once

#include "engine/formats/model.h"

namespace gnomon::gltf {

/// The parameters of KHR_materials_pbrSpecularGlossiness, other than the diffuse colour.
struct SpecularGlossiness {
    vec3 specular;
    float glossiness;
    /// The specular colour in sRGB, and glossiness in alpha.
    TextureSlot map;
};

/// Converts a specular-glossiness material to metallic-roughness. On entry, its colour and colour map are the diffuse
/// ones.
void convert_glossiness(const SpecularGlossiness& gloss, Material& material, Model& model);

}  // namespace gnomon::gltf
