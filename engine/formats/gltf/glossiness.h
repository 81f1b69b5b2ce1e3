#pragma once

#include "engine/formats/model.h"

namespace gnomon::gltf {

/// What KHR_materials_pbrSpecularGlossiness has beside a diffuse colour.
struct Gloss {
    vec3 specular;
    float glossiness;
    /// The specular colour in sRGB, and glossiness in alpha.
    TextureSlot map;
};

/// Makes metallic-roughness of a material whose colour and colour map hold the diffuse ones.
void convert_glossiness(const Gloss& gloss, Material& material, Model& model);

}  // namespace gnomon::gltf
