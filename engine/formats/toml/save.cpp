#include "engine/formats/save.h"

#include <algorithm>

#include "engine/formats/toml/kernel_tables.h"
#include "engine/formats/toml/lights.h"
#include "engine/formats/toml/object_names.h"
#include "engine/formats/toml/scene_tables.h"
#include "engine/formats/toml/study.h"
#include "engine/scene/file_settings.h"
#include "engine/scene/framing.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace scene_file {
namespace {

namespace fs = std::filesystem;

std::string section(std::string_view name, const TableText& table) {
    return fmt::format("\n[[{}]]\n{}", name, table.as_lines());
}

/// Adds the plain settings that differ from their defaults, with each table on one line.
void add_plain_settings(const FileSettings& stated, TableText& root) {
    Settings defaults;
    defaults.north = north_degrees(stated.site, stated.zenith.value_or(defaults.lighting.zenith));
    if (!plain_settings(stated).kernel.file.empty()) defaults.view = View::kernel;
    for (const std::string_view key : plain_tables()) {
        TableText table;
        for (const Row<Settings>& row : rows_of<Settings>()) {
            const auto found = stated.fields.find(row.key);
            if (row.table() == key && found != stated.fields.end() && found->second != row.get(defaults))
                (key.empty() ? root : table).add(row, found->second);
        }
        if (!table.entries().empty()) root.add_toml(key, table.as_inline());
    }
}

std::string view_text(const fs::path& file, const Scene& scene) {
    const FileSettings& stated = *scene.stated;
    TableText root;
    root.add_toml("format", std::to_string(format_version));
    if (stated.zenith) root.add(setting("zenith"), *stated.zenith);
    if (stated.exposure) root.add(setting("exposure"), double{*stated.exposure});
    if (stated.camera) root.add_toml("camera", unusual_in(*stated.camera, {"eye", "target", "up", "fov"}).as_inline());
    if (stated.environment)
        root.add_toml("environment", brief_environment_table(file, *stated.environment).as_inline());
    add_plain_settings(stated, root);
    if (scene.playhead) root.add_toml("animation", text_of(scene, {}, "animation").as_inline());
    if (stated.ground) root.add_toml("ground", text_of(*stated.ground).as_inline());
    if (stated.lights && stated.lights->empty()) root.add_toml("light", "[]");
    // Without an empty list, a glTF model's own cameras would come back when the file is loaded.
    const auto may_have_cameras = [](const ModelSource& model) {
        return lower_extension(model.file).starts_with(".gl");
    };
    if (stated.cameras.empty() && std::any_of(scene.models.begin(), scene.models.end(), may_have_cameras))
        root.add_toml("named_camera", "[]");
    return root.as_lines();
}

std::string models_text(const fs::path& file, const Scene& scene) {
    std::string text;
    for (const ModelSource& model : scene.models) {
        TableText table = model_table(file, model);
        table.drop_same(text_of(ModelSource{}));
        std::string copies;
        for (const ModelCopy& copy : model.scatter)
            copies += fmt::format("    {},\n", unusual_in(copy, {"translate"}).as_inline());
        if (!copies.empty()) table.add_toml("scatter", "[\n" + copies + "]");
        text += section("model", table);
    }
    return text;
}

std::string spheres_text(const Scene& scene) {
    std::string text;
    for (size_t i = 0, own = own_sphere_count(scene); i < own; ++i) {
        const Sphere& sphere = scene.spheres[i];
        const Material& material = scene.materials[sphere.material];
        TableText table = text_of(material, text_of(sphere, named(scene.objects[i].name)));
        const Material plain;
        // Some keys change the defaults of other keys, so those other keys are then written out.
        std::vector<std::string_view> kept{"color"};
        if (material.transmission != plain.transmission) kept.emplace_back("roughness");
        if (kept.size() > 1 || material.metallic != plain.metallic || material.roughness != plain.roughness ||
            material.ior != plain.ior)
            kept.emplace_back("specular");
        if (material.alpha != plain.alpha) kept.emplace_back("alpha_mode");
        table.drop_same(text_of(plain), kept);
        text += section("sphere", table);
    }
    return text;
}

std::string edits_text(const Scene& scene) {
    const std::vector<std::string> names = unique_names(scene);
    std::string text;
    for (size_t i = 0; i < names.size(); ++i) {
        const Object& object = scene.objects[i];
        if (object == Object{object.name, object.bounds}) continue;
        TableText table = text_of(object, named(names[i]));
        table.drop_same(text_of(Object{}));
        text += section("object", table);
    }
    return text;
}

/// Writes the edited materials, except those of the file's own spheres, which are in the spheres' tables.
std::string materials_text(const Scene& scene) {
    std::set<uint32_t> edited = scene.edited_materials;
    for (size_t i = 0, own = own_sphere_count(scene); i < own; ++i) edited.erase(scene.spheres[i].material);
    const std::vector<std::string> names = unique_material_names(scene);
    std::string text;
    for (const uint32_t i : edited) text += section("material", text_of(scene.materials.at(i), named(names[i])));
    return text;
}

std::string kernel_tables_text(const fs::path& file, const Settings& settings) {
    Patch patch("");
    Changes none;
    update_kernel_tables({file, Settings()}, {file, settings}, patch, none);
    return patch.result();
}

std::string scene_text(const fs::path& file, const Scene& scene) {
    const std::string contents = models_text(file, scene) + spheres_text(scene);
    if (contents.empty()) fail("the scene has no model and no sphere");
    std::string text = view_text(file, scene) + contents;
    for (const Light& light : scene.stated->lights.value_or(std::vector<Light>{}))
        text += section("light", write_light(light));
    for (const NamedCamera& camera : scene.stated->cameras) text += section("named_camera", brief_camera_table(camera));
    const Settings settings = plain_settings(*scene.stated);
    if (const TableText study = study_table(file, scene, settings); !study.entries().empty())
        text += "\n[study]\n" + study.as_lines();
    return text + kernel_tables_text(file, settings) + edits_text(scene) + materials_text(scene);
}

}  // namespace
}  // namespace scene_file

void save_scene(const std::filesystem::path& file, const Scene& scene) {
    std::string text;
    try {
        if (lower_extension(file) != ".toml") fail("a scene file's name must end in .toml");
        text = scene_file::scene_text(link_target(file), scene);
    } catch (const std::runtime_error& error) {
        fail("cannot save {}: {}", file.string(), error.what());
    }
    write_file(file, text);
}

void save_scene(const std::filesystem::path& file, Scene scene, const Settings& settings) {
    scene.stated = stated_by(settings);
    save_scene(file, scene);
}

}  // namespace gnomon
