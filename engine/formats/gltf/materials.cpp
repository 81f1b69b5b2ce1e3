#include "engine/formats/gltf/materials.h"

#include <algorithm>

#include "engine/formats/gltf/glossiness.h"
#include "engine/formats/gltf/uri.h"
#include "engine/formats/images.h"

namespace gnomon::gltf {
namespace {

Wrap wrap_of(const Json& mode) {
    constexpr size_t clamp_to_edge = 33071;
    constexpr size_t mirrored_repeat = 33648;
    if (mode.whole(0) == clamp_to_edge) return Wrap::clamp;
    return mode.whole(0) == mirrored_repeat ? Wrap::mirror : Wrap::repeat;
}

float fraction(const Json& value, float fallback) {
    return std::clamp(value.factor(fallback), 0.0F, 1.0F);
}

void set_color(Material& material, const Json& factor) {
    material.color = glm::clamp(factor.vector(dvec3(1)), 0.0, 1.0);
    material.alpha = fraction(factor.at(3), 1);
}

class Reader {
public:
    Reader(Document& document, Model& model) : document_(document), model_(model), images_(model) {}

    Material read(const Json& source) {
        Material material{.name = name_of(source)};
        if (const Json glossy = source.extension("KHR_materials_pbrSpecularGlossiness")) {
            read_specular_glossiness(glossy, material);
        } else {
            const Json pbr = source["pbrMetallicRoughness"];
            set_color(material, pbr["baseColorFactor"]);
            material.metallic = fraction(pbr["metallicFactor"], 1);
            material.roughness = fraction(pbr["roughnessFactor"], 1);
            read_specular(source.extension("KHR_materials_specular"), material);
            material.color_map = slot(pbr["baseColorTexture"]);
            material.metallic_roughness_map = slot(pbr["metallicRoughnessTexture"]);
        }
        material.normal_map = slot(source["normalTexture"]);
        material.normal_scale = source["normalTexture"]["scale"].factor(1);
        material.emission_map = slot(source["emissiveTexture"]);
        const double strength = source.extension("KHR_materials_emissive_strength")["emissiveStrength"].factor(1);
        material.emission = glm::clamp(source["emissiveFactor"].vector(dvec3(0)) * strength, 0.0, 1e30);
        material.ior = source.extension("KHR_materials_ior")["ior"].factor(material.ior);
        // In KHR_materials_ior, 0 stands for a surface that reflects everything.
        material.ior = material.ior == 0 ? 100 : std::clamp(material.ior, 1.0F, 100.0F);
        material.unlit = static_cast<bool>(source.extension("KHR_materials_unlit"));
        read_transparency(source, material);
        read_layers(source, material);
        return material;
    }

private:
    static void read_transparency(const Json& source, Material& material) {
        if (source["alphaMode"].text() == "MASK") material.alpha_mode = AlphaMode::mask;
        if (source["alphaMode"].text() == "BLEND") material.alpha_mode = AlphaMode::blend;
        material.alpha_cutoff = source["alphaCutoff"].factor(material.alpha_cutoff);
    }

    void read_specular(const Json& source, Material& material) {
        material.specular = fraction(source["specularFactor"], 1);
        material.specular_map = slot(source["specularTexture"]);
        material.specular_color = glm::clamp(source["specularColorFactor"].vector(dvec3(1)), 0.0, 1e6);
        material.specular_color_map = slot(source["specularColorTexture"]);
    }

    void read_layers(const Json& source, Material& material) {
        const Json glass = source.extension("KHR_materials_transmission");
        material.transmission = fraction(glass["transmissionFactor"], 0);
        material.transmission_map = slot(glass["transmissionTexture"]);
        const Json volume = source.extension("KHR_materials_volume");
        material.thin = glass && !(volume["thicknessFactor"].factor(0) > 0);
        if (const float distance = volume["attenuationDistance"].factor(0); distance > 0) {
            material.volume_color = glm::clamp(volume["attenuationColor"].vector(dvec3(1)), 0.0, 1.0);
            material.volume_distance = distance;
        }
        const Json coat = source.extension("KHR_materials_clearcoat");
        material.coat = fraction(coat["clearcoatFactor"], 0);
        material.coat_roughness = fraction(coat["clearcoatRoughnessFactor"], 0);
        const Json sheen = source.extension("KHR_materials_sheen");
        material.sheen = glm::clamp(sheen["sheenColorFactor"].vector(dvec3(0)), 0.0, 1.0);
        material.sheen_map = slot(sheen["sheenColorTexture"]);
        material.sheen_roughness = fraction(sheen["sheenRoughnessFactor"], 0);
        material.sheen_roughness_map = slot(sheen["sheenRoughnessTexture"]);
    }

    void read_specular_glossiness(const Json& source, Material& material) {
        set_color(material, source["diffuseFactor"]);
        material.color_map = slot(source["diffuseTexture"]);
        const TextureSlot map = slot(source["specularGlossinessTexture"]);
        // Exporters that give only a diffuse texture do not intend the default specular factor, which would make a
        // mirror and hide the texture.
        const dvec3 default_specular(map.texture < 0 && material.color_map.texture >= 0 ? 0.04 : 1);
        const vec3 specular = glm::clamp(source["specularFactor"].vector(default_specular), 0.0, 1.0);
        convert_glossiness({specular, fraction(source["glossinessFactor"], 1), map}, material, model_);
    }

    TextureSlot slot(const Json& reference) {
        if (!reference) return {};
        const Json texture = document_.item("textures", reference["index"]);
        const Json webp = texture.extension("EXT_texture_webp")["source"];
        const Json image = webp ? webp : texture["source"];
        const Json map = reference.extension("KHR_texture_transform");
        const size_t uv_set = map["texCoord"].whole(reference["texCoord"].whole(0));
        if (!image || uv_set > 1) {
            const char* cause = image ? "only the first two UV sets are read" : "it has no PNG, JPEG or WebP image";
            document_.warnings.push_back(fmt::format("{} is left out: {}", reference.place(), cause));
            return {};
        }
        TextureSlot result{texture_for(image), static_cast<int>(uv_set)};
        if (texture["sampler"]) {
            const Json sampler = document_.item("samplers", texture["sampler"]);
            result.wrap_u = wrap_of(sampler["wrapS"]);
            result.wrap_v = wrap_of(sampler["wrapT"]);
            constexpr size_t nearest = 9728;
            result.nearest = sampler["magFilter"].whole(0) == nearest;
        }
        const dvec2 offset = map["offset"].vector(dvec2(0));
        const dvec2 scale = map["scale"].vector(dvec2(1));
        const double angle = map["rotation"].number(0);
        result.u_row = dvec3(scale.x * std::cos(angle), scale.y * std::sin(angle), offset.x);
        result.v_row = dvec3(-scale.x * std::sin(angle), scale.y * std::cos(angle), offset.y);
        return result;
    }

    int texture_for(const Json& index) {
        const auto [entry, is_new] = textures_.try_emplace(index.whole());
        if (is_new) entry->second = add_texture(model_, source_of(document_.item("images", index)));
        return entry->second;
    }

    TextureSource source_of(const Json& image) {
        const Json uri = image["uri"];
        if (uri && !is_data_uri(uri))
            return images_.source(document_.file(), file_name_in(uri, document_.file(), images_.finder()));
        const std::string name = name_of(image).empty() ? image.place() : name_of(image);
        if (uri) return [name, uri](Warnings&) { return decode_image(name, bytes_of_data_uri(uri)); };
        // Copy the bytes, because the file's bytes are released before textures are decoded.
        const auto bytes = std::make_shared<const std::string>(document_.view(image["bufferView"]));
        return [name, bytes](Warnings&) { return decode_image(name, *bytes); };
    }

    Document& document_;
    Model& model_;
    ImageFiles images_;
    /// The model's texture for each image index.
    std::map<size_t, int> textures_;
};

}  // namespace

void read_materials(Document& document, Model& model) {
    const Json sources = document.root()["materials"];
    Reader reader(document, model);
    // The item past the end is absent, so it reads as glTF's default material.
    for (size_t index = 0; index <= sources.size(); ++index) {
        Material material = reader.read(sources.at(index));
        if (material.name.empty())
            material.name = index < sources.size() ? fmt::format("Material {}", index) : "Default";
        add_material(model, std::move(material));
    }
}

}  // namespace gnomon::gltf
