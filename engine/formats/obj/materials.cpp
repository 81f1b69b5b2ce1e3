#include "engine/formats/obj/materials.h"

#include "engine/formats/colors.h"
#include "engine/formats/images.h"
#include "engine/formats/obj/libraries.h"
#include "engine/support/encoding.h"

namespace gnomon::obj {
namespace {

namespace fs = std::filesystem;

void set_reflection(const MtlMaterial& source, Material& material) {
    const float model = source.illumination.value_or(2);
    const float strength = model >= 2 ? largest_channel(source.specular) : 0;
    // Blender writes an ordinary non-metal as Ks 0.5.
    material.specular = std::min(2 * strength, 1.0F);
    if (strength > 0 && source.shininess) material.roughness = roughness_of_phong(*source.shininess);
    if ((model == 3 || model == 5) && strength > 0.5F && largest_channel(material.color) < 0.05F) {
        material.color = source.specular;
        material.metallic = 1;
    }
    if (source.roughness || source.roughness_map || source.metallic || source.metallic_map) material.specular = 1;
    material.roughness = source.roughness_map ? 1 : std::clamp(source.roughness.value_or(material.roughness), 0.F, 1.F);
    material.metallic = source.metallic_map ? 1 : std::clamp(source.metallic.value_or(material.metallic), 0.F, 1.F);
    if (source.ior > 1.0F) material.ior = *source.ior;
}

class Converter {
public:
    Converter(Model& model, ImageFiles& images) : images_(images), recipes_(model) {}

    void convert(const MtlMaterial& source, Material& material) {
        library_ = source.library;
        material.color = source.diffuse.value_or(material.color);
        // Exporters write black, or nothing, where a map replaces the colour.
        if (source.diffuse_map && source.diffuse.value_or(vec3(0)) == vec3(0)) material.color = vec3(1);
        material.emission = source.emission;
        if (source.emission_map && source.emission == vec3(0) &&
            images_.finder().find(library_, source.emission_map->file)) {
            material.emission = vec3(1);
        }
        material.alpha = std::clamp(source.dissolve.value_or(1 - source.transparency.value_or(0)), 0.0F, 1.0F);
        if (source.dissolve_map && material.alpha == 0) material.alpha = 1;
        if (source.dissolve_map) material.alpha_mode = AlphaMode::mask;
        if (material.alpha < 1) material.alpha_mode = AlphaMode::blend;
        set_reflection(source, material);
        set_maps(source, material);
    }

private:
    void set_maps(const MtlMaterial& source, Material& material) {
        material.color_map = recipes_.slot(with(plain(source.diffuse_map), 3, source.dissolve_map));
        material.emission_map = recipes_.slot(plain(source.emission_map));
        material.metallic_roughness_map =
            recipes_.slot(with(with({}, 1, source.roughness_map), 2, source.metallic_map));
        material.normal_map = recipes_.slot(as_normals(plain(source.bump_map, Content::data)));
        if (source.bump_map) material.normal_scale = source.bump_map->bump_scale;
    }

    TextureRecipe plain(const std::optional<Map>& map, Content content = Content::color) {
        if (!map) return {};
        const std::string name(images_.finder().find(library_, map->file) ? map->file : without_comment(map->file));
        return {(library_.parent_path() / name).string(), images_.source(library_, name, content), map->slot};
    }

    TextureRecipe with(const TextureRecipe& base, size_t channel, const std::optional<Map>& map) {
        return map ? merged(base, channel, plain(map, Content::data), map->channel) : base;
    }

    ImageFiles& images_;
    fs::path library_;
    TextureRecipes recipes_;
};

/// Some exporters swap the meanings of d and Tr, and no one means a model to be invisible throughout.
void undo_total_transparency(const std::vector<uint32_t>& defined, Scene& scene) {
    const auto invisible = [&](uint32_t index) { return scene.materials[index].alpha == 0; };
    const auto mapped = [&](uint32_t index) { return scene.materials[index].alpha_mode == AlphaMode::mask; };
    if (std::none_of(defined.begin(), defined.end(), invisible)) return;
    if (!std::all_of(defined.begin(), defined.end(), [&](uint32_t at) { return invisible(at) || mapped(at); })) return;
    for (const uint32_t index : defined) {
        if (invisible(index)) scene.materials[index].alpha_mode = AlphaMode::opaque;
        scene.materials[index].alpha = 1;
    }
    scene.warnings.emplace_back("every material is fully transparent (d 0 or Tr 1), so all are shown opaque");
}

}  // namespace

void add_materials(const fs::path& file, const std::vector<LibraryLines>& libraries,
                   const std::vector<MaterialUse>& uses, Model& model) {
    const bool named = uses.size() > 1 || (uses.size() == 1 && uses[0].name);
    ImageFiles images(model);
    std::optional<Libraries> known;
    if (named || !libraries.back().empty()) known.emplace(file, libraries, images.finder(), model.scene);

    Converter converter(model, images);
    std::vector<uint32_t> defined;
    for (const MaterialUse& use : uses) {
        Material material{.name = std::string(without_comment(use.name.value_or("Default"), true))};
        if (!model.colors.empty()) material.color = vec3(1);
        const MtlMaterial* source = known && (use.name || !named) ? known->find(use) : nullptr;
        if (source != nullptr) {
            converter.convert(*source, material);
            defined.push_back(static_cast<uint32_t>(model.scene.materials.size()));
        } else if (known && use.name && !known->empty() && !material.name.empty() && material.name != "(null)") {
            model.scene.warnings.push_back(
                fmt::format("the material {} is in no material file", excerpt(material.name)));
        }
        model.alpha_by_map.push_back(add_material(model, std::move(material)));
    }
    undo_total_transparency(defined, model.scene);
}

}  // namespace gnomon::obj
