#include "engine/formats/gltf/extensions.h"

#include <algorithm>
#include <span>

#include "engine/support/encoding.h"

namespace gnomon::gltf {
namespace {

constexpr auto supported_extensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
});

/// These extensions only refine the look of a surface, so a model is still worth showing without them.
constexpr auto cosmetic_extensions = std::to_array<std::string_view>({
    "KHR_materials_anisotropy",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_iridescence",
    "KHR_materials_variants",
});

bool has(std::span<const std::string_view> names, std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

}  // namespace

void require_known_extensions(const Json& root) {
    for (const Json& extension : root["extensionsRequired"].items()) {
        const std::string_view name = extension.text();
        if (!has(cosmetic_extensions, name) && !has(supported_extensions, name))
            fail("it requires the extension {}, which Gnomon does not read; export it without that", readable(name));
    }
}

void warn_of_ignored(Document& document) {
    const Json root = document.root();
    const auto warn = [&](bool is_there, std::string_view what) {
        if (is_there) document.warnings.push_back(fmt::format("{} is ignored, so the look may differ", what));
    };
    for (const char* list : {"extensionsRequired", "extensionsUsed"}) {
        for (const Json& extension : root[list].items()) {
            const std::string_view name = extension.text();
            warn(!has(supported_extensions, name) && !name.starts_with("KHR_xmp"), readable(name));
        }
    }
    for (const Json& material : root["materials"].items()) {
        // Not every exporter lists the extensions that it uses.
        for (const std::string_view name : cosmetic_extensions) warn(static_cast<bool>(material.extension(name)), name);
        warn(static_cast<bool>(material["occlusionTexture"]), "occlusionTexture");
        for (const char* map : {"clearcoatTexture", "clearcoatRoughnessTexture", "clearcoatNormalTexture"})
            warn(static_cast<bool>(material.extension("KHR_materials_clearcoat")[map]), map);
    }
    for (const Json& light : root.extension("KHR_lights_punctual")["lights"].items())
        warn(static_cast<bool>(light["range"]), "a light's range");
}

}  // namespace gnomon::gltf
