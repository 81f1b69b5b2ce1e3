#pragma once

#include <map>

#include "engine/formats/obj/maps.h"

namespace gnomon::obj {

/// One material as an MTL file defines it.
struct MtlMaterial {
    std::filesystem::path library;
    std::optional<vec3> diffuse;
    vec3 specular{0};
    vec3 emission{0};
    std::optional<float> shininess;
    std::optional<float> dissolve;
    std::optional<float> transparency;
    std::optional<float> ior;
    std::optional<float> roughness;
    std::optional<float> metallic;
    std::optional<float> illumination;
    std::optional<Map> diffuse_map;
    std::optional<Map> dissolve_map;
    std::optional<Map> emission_map;
    std::optional<Map> bump_map;
    std::optional<Map> roughness_map;
    std::optional<Map> metallic_map;
};

/// Keyed by the whole line that names each material, including any comment.
using Library = std::map<std::string, MtlMaterial, std::less<>>;

/// Adds the materials of an MTL file. Whatever cannot be read leaves a warning.
void read_mtl(const std::filesystem::path& file, Library& library, Warnings& warnings);

}  // namespace gnomon::obj
