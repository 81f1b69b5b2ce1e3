#include "engine/formats/obj/materials.h"

#include <set>

#include "engine/formats/colors.h"
#include "engine/formats/find_file.h"
#include "engine/formats/images.h"
#include "engine/formats/obj/mtl.h"
#include "engine/formats/text/encoding.h"
#include "engine/support/text.h"

namespace gnomon::obj {
namespace {

namespace fs = std::filesystem;

/// An mtllib line is one name with spaces in it, or several names. A model that was renamed along with its library
/// still has the old name there.
std::vector<fs::path> find_libraries(const fs::path& file, const std::vector<std::string>& lines, Warnings& warnings) {
    const std::optional<fs::path> namesake = find_file(file, file.stem().string() + ".mtl");
    std::vector<fs::path> found;
    for (const std::string& line : lines) {
        if (const auto whole = find_file(file, line)) {
            found.push_back(*whole);
            continue;
        }
        std::string name;
        for (TextReader words(line); words.has_word();) {
            name += name.empty() ? "" : " ";
            name += words.word();
            const auto one = find_file(file, name);
            if (!one && words.has_word() && !lower_case(name).ends_with(".mtl")) continue;
            if (one || namesake) found.push_back(one ? *one : *namesake);
            const std::string remedy = namesake ? "; " + namesake->filename().string() + " is used instead" : "";
            if (!one) warnings.push_back(fmt::format("the material file {} is missing{}", name, remedy));
            name.clear();
        }
    }
    if (lines.empty() && namesake) found.push_back(*namesake);
    return found;
}

/// A # may start a comment or be part of a name, as in 3ds Max's "Material #25", so the whole name is tried first.
std::string loose_name(std::string_view name) {
    return lower_case(readable(cut_at(name, "#")));
}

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
    explicit Converter(Model& model) : model_(model), recipes_(model) {}

    void convert(const MtlMaterial& source, Material& material) {
        library_ = source.library;
        material.color = source.diffuse.value_or(material.color);
        // Exporters write black, or nothing, where a map replaces the colour.
        if (source.diffuse_map && source.diffuse.value_or(vec3(0)) == vec3(0)) material.color = vec3(1);
        material.emission = source.emission;
        if (source.emission_map && source.emission == vec3(0) && find_file(library_, source.emission_map->file)) {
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
        material.normal_map = recipes_.slot(as_normals(plain(source.bump_map)));
        if (source.bump_map) material.normal_scale = source.bump_map->bump_scale;
    }

    Recipe plain(const std::optional<Map>& map) {
        if (!map) return {};
        const std::string name(find_file(library_, map->file) ? map->file : cut_at(map->file, "#"));
        return {(library_.parent_path() / name).string(), image_file(model_, library_, name), map->slot};
    }

    Recipe with(const Recipe& base, size_t channel, const std::optional<Map>& map) {
        return map ? merged(base, channel, plain(map), map->channel) : base;
    }

    Model& model_;
    fs::path library_;
    Recipes recipes_;
};

Library read_libraries(const std::vector<fs::path>& files, Scene& scene) {
    Library library;
    std::set<fs::path> seen;
    for (const fs::path& file : files) {
        if (!seen.insert(file).second) continue;
        scene.sources.push_back(file);
        try {
            read_mtl(file, library, scene.warnings);
        } catch (const Error& error) {
            scene.warnings.emplace_back(error.what());
        }
    }
    return library;
}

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

void add_materials(const fs::path& file, const std::vector<std::string>& libraries,
                   const std::vector<std::optional<std::string>>& names, Model& model) {
    const bool named = names.size() > 1 || (names.size() == 1 && names[0]);
    const std::vector<fs::path> files =
        named || !libraries.empty() ? find_libraries(file, libraries, model.scene.warnings) : std::vector<fs::path>();
    const Library library = read_libraries(files, model.scene);
    std::map<std::string, const MtlMaterial*> loosely;
    for (const auto& [name, source] : library) loosely.emplace(loose_name(name), &source);

    Converter converter(model);
    std::vector<uint32_t> defined;
    for (const std::optional<std::string>& name : names) {
        Material material{.name = name.value_or("Default")};
        if (!model.colors.empty()) material.color = vec3(1);
        const MtlMaterial* source = nullptr;
        if (name) source = library.contains(*name) ? &library.at(*name) : loosely[loose_name(*name)];
        if (!named && library.size() == 1) source = &library.begin()->second;
        if (source != nullptr) {
            converter.convert(*source, material);
            defined.push_back(static_cast<uint32_t>(model.scene.materials.size()));
        } else if (name && !files.empty() && !name->empty() && *name != "(null)") {
            model.scene.warnings.push_back(fmt::format("the material {} is in no material file", excerpt(*name)));
        }
        add_material(model, std::move(material));
    }
    undo_total_transparency(defined, model.scene);
}

}  // namespace gnomon::obj
