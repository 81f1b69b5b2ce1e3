#include <set>

#include "engine/formats/assimp/convert.h"
#include "engine/formats/colors.h"
#include "engine/formats/images.h"
#include "engine/formats/obj/maps.h"
#include "engine/support/error.h"

namespace gnomon::imported {
namespace {

// assimp's AI_MATKEY_ macros each stand for three arguments.
std::optional<float> number(const aiMaterial& source, const char* key, unsigned type, unsigned index) {
    ai_real value = 0;
    const bool found = source.Get(key, type, index, value) == AI_SUCCESS && std::isfinite(value);
    return found ? std::optional(static_cast<float>(value)) : std::nullopt;
}

std::optional<vec3> color(const aiMaterial& source, const char* key, unsigned type, unsigned index) {
    aiColor3D value;
    const bool found = source.Get(key, type, index, value) == AI_SUCCESS && std::isfinite(value.r + value.g + value.b);
    return found ? std::optional(glm::max(vec3(value.r, value.g, value.b), 0.0F)) : std::nullopt;
}

Wrap wrap_of(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) return Wrap::clamp;
    return mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::repeat;
}

/// Copies the image, because assimp's scene is released before textures are decoded.
TextureSource embedded_image(const aiTexture& image, const std::string& name, Content content) {
    if (image.mHeight == 0) {
        const auto bytes = std::make_shared<std::string>(reinterpret_cast<const char*>(image.pcData), image.mWidth);
        return [name, bytes, content](Warnings&) { return decode_image(name, *bytes, content); };
    }
    const auto texture = std::make_shared<Texture>(Texture{name, {image.mWidth, image.mHeight}});
    for (const aiTexel& texel : list(image.pcData, image.mWidth * image.mHeight)) {
        texture->rgba.insert(texture->rgba.end(), {texel.r, texel.g, texel.b, texel.a});
    }
    return [texture](Warnings&) { return texture->rgba.empty() ? decode_image(texture->name, "") : *texture; };
}

void set_reflection(const aiMaterial& source, Material& material) {
    const float strength = largest_channel(color(source, AI_MATKEY_COLOR_SPECULAR).value_or(vec3(0))) *
                           std::clamp(number(source, AI_MATKEY_SHININESS_STRENGTH).value_or(1), 0.0F, 1.0F);
    obj::set_phong_highlight(material, strength, number(source, AI_MATKEY_SHININESS).value_or(0));
    if (const std::optional<float> metallic = number(source, AI_MATKEY_METALLIC_FACTOR)) {
        material.specular = 1;
        material.metallic = std::clamp(*metallic, 0.0F, 1.0F);
        material.roughness = std::clamp(number(source, AI_MATKEY_ROUGHNESS_FACTOR).value_or(0.5F), 0.0F, 1.0F);
    }
}

class Converter {
public:
    Converter(const aiScene& scene, const std::filesystem::path& file, Model& model)
        : scene_(scene), file_(file), model_(model), recipes_(model), files_(model) {}

    Material convert(const aiMaterial& source) {
        Material material{.name = source.GetName().C_Str()};
        material.color = color(source, AI_MATKEY_COLOR_DIFFUSE).value_or(vec3(model_.colors.empty() ? 0.7F : 1));
        material.color = glm::min(color(source, AI_MATKEY_BASE_COLOR).value_or(material.color), 1.0F);
        material.emission = color(source, AI_MATKEY_COLOR_EMISSIVE).value_or(vec3(0));
        material.alpha = std::clamp(number(source, AI_MATKEY_OPACITY).value_or(1), 0.0F, 1.0F);
        set_reflection(source, material);
        set_maps(source, material);
        if (material.alpha < 1) material.alpha_mode = AlphaMode::blend;
        return material;
    }

private:
    void set_maps(const aiMaterial& source, Material& material) {
        const obj::TextureRecipe base = map(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}, Content::color);
        const obj::TextureRecipe opacity = map(source, {aiTextureType_OPACITY});
        const obj::TextureRecipe roughness = map(source, {aiTextureType_DIFFUSE_ROUGHNESS});
        const obj::TextureRecipe metalness = map(source, {aiTextureType_METALNESS});
        const obj::TextureRecipe emission =
            map(source, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}, Content::color);
        material.color_map = recipes_.slot(obj::merged(base, 3, opacity));
        material.metallic_roughness_map = recipes_.slot(obj::merged(obj::merged({}, 1, roughness), 2, metalness));
        material.emission_map = recipes_.slot(emission);
        material.normal_map = recipes_.slot(
            obj::as_normals(map(source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT})));
        // In these formats a map replaces the constant value, which is still used if the image is missing.
        if (found_.contains(base.key)) material.color = vec3(1);
        if (found_.contains(emission.key)) material.emission = vec3(1);
        if (found_.contains(roughness.key)) material.roughness = material.specular = 1;
        if (found_.contains(metalness.key)) material.metallic = material.specular = 1;
        if (!opacity.source) return;
        material.alpha = 1;
        material.alpha_mode = AlphaMode::mask;
    }

    /// The map of the first of these texture types that the material has.
    obj::TextureRecipe map(const aiMaterial& source, std::initializer_list<aiTextureType> kinds,
                           Content content = Content::data) {
        for (const aiTextureType kind : kinds) {
            aiString path;
            unsigned uv_set = 0;
            std::array<aiTextureMapMode, 3> modes{};
            source.GetTexture(kind, 0, &path, nullptr, &uv_set, nullptr, nullptr, modes.data());
            if (path.length == 0) continue;
            aiUVTransform uv;
            source.Get(AI_MATKEY_UVTRANSFORM(kind, 0), uv);
            TextureSlot slot{-1, uv_set == 1 ? 1 : 0, wrap_of(modes[0]), wrap_of(modes[1])};
            obj::set_mapping(slot, {uv.mScaling.x, uv.mScaling.y}, {uv.mTranslation.x, uv.mTranslation.y});
            return {path.C_Str(), image(path.C_Str(), content), slot};
        }
        return {};
    }

    TextureSource image(const std::string& name, Content content) {
        TextureSource& source = images_[name];
        if (source) return source;
        const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
        const size_t files = model_.scene.sources.size();
        source = embedded != nullptr ? embedded_image(*embedded, name, content) : files_.source(file_, name, content);
        if (embedded != nullptr || model_.scene.sources.size() > files) found_.insert(name);
        return source;
    }

    const aiScene& scene_;
    const std::filesystem::path& file_;
    Model& model_;
    obj::TextureRecipes recipes_;
    ImageFiles files_;
    std::map<std::string, TextureSource> images_;
    std::set<std::string> found_;
};

}  // namespace

void read_materials(const aiScene& source, const std::filesystem::path& file, Model& model) {
    Converter converter(source, file, model);
    for (const aiMaterial* material : list(source.mMaterials, source.mNumMaterials)) {
        model.alpha_by_map.push_back(
            add_material(model, material == nullptr ? Material{} : converter.convert(*material)));
    }
    add_material(model, {"Default"});
    // Exporters disagree on whether the value is opacity or transparency, and no one means a whole model to be
    // invisible.
    std::vector<Material>& materials = model.scene.materials;
    const auto invisible = [&](const Part& part) { return materials[part.material].alpha == 0; };
    const auto shows_nothing = [&](const Model& each) {
        return std::all_of(each.parts.begin(), each.parts.end(), invisible);
    };
    if ((model.parts.empty() && model.placements.empty()) || !shows_nothing(model)) return;
    for (const Placement& placement : model.placements) {
        if (!shows_nothing(*placement.prototype)) return;
    }
    for (Material& material : materials) {
        material.alpha = 1;
        material.alpha_mode = AlphaMode::opaque;
    }
    model.scene.warnings.emplace_back("every material is fully transparent, so all are shown opaque");
}

}  // namespace gnomon::imported
