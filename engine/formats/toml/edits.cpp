#include "engine/formats/toml/edits.h"

#include <fmt/format.h>

#include "engine/formats/toml/object_names.h"
#include "engine/scene/pose.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"

namespace gnomon::scene_file {
namespace {

struct NamedTable {
    Table table;
    std::string name;
};

template <class Item>
std::vector<NamedTable> edits_in(Table& root, std::string_view key) {
    std::vector<NamedTable> edits;
    for (const Table& table : root.tables(key)) {
        NamedTable& edit = edits.emplace_back(NamedTable{table});
        edit.table.require("name");
        edit.table("name", edit.name);
        Item checked;
        read_fields(edit.table, checked);
        if constexpr (std::is_same_v<Item, Object>) require_size(edit.table, checked.scale);
    }
    return edits;
}

/// An edit whose object or material is gone from its model gets a warning, and the scene still loads.
void warn(const NamedTable& edit, std::string_view cause, Scene& scene) {
    scene.warnings.push_back(
        readable(fmt::format("{}: line {}: {}", scene.file.string(), edit.table.line("name"), cause)));
}

}  // namespace

void require_size(const Table& table, const dvec3& scale) {
    if (glm::any(glm::equal(scale, dvec3(0)))) table.refuse("scale", "must not be 0");
}

std::function<void(Scene&)> read_playhead(Table& root) {
    std::optional<Table> table = root.table("animation");
    if (!table) return [](Scene&) {};
    double seconds = 0;
    (*table)("at", seconds, allowed::non_negative);
    return [clip = table->spelling("clip"), seconds, line = table->line("clip")](Scene& scene) {
        try {
            scene.playhead = {find_clip(*scene.geometry, clip.value_or("0")), seconds};
        } catch (const Error& error) {
            scene.warnings.push_back(readable(fmt::format("{}: line {}: {}", scene.file.string(), line, error.what())));
        }
    };
}

void read_material(Table& table, Material& material) {
    if (table.has("alpha") && material.alpha_mode == AlphaMode::opaque) material.alpha_mode = AlphaMode::blend;
    read_fields(table, material);
}

Edits read_edits(Table& root) {
    return [objects = edits_in<Object>(root, "object"), materials = edits_in<Material>(root, "material")](
               Scene& scene, const std::optional<Format1>& format_1) mutable {
        if (format_1) format_1->restore_materials(scene);
        if (objects.empty() && materials.empty()) return;
        NameIndex object_names(scene.objects);
        NameIndex material_names(scene.materials);
        for (NamedTable& edit : objects) {
            std::vector<uint32_t> found = object_names.called(edit.name);
            if (found.size() != 1 && format_1) {
                if (const auto former = format_1->objects_called(edit.name, object_names); !former.empty())
                    found = former;
            }
            for (const uint32_t object : found) read_fields(edit.table, scene.objects[object]);
            if (found.empty()) warn(edit, object_names.not_found_message(edit.name), scene);
        }
        for (NamedTable& edit : materials) {
            std::vector<uint32_t> found = material_names.called(edit.name);
            if (found.empty() && format_1) found = format_1->materials_called(edit.name);
            for (const uint32_t material : found) read_material(edit.table, scene.materials[material]);
            scene.edited_materials.insert(found.begin(), found.end());
            if (found.empty()) warn(edit, material_names.not_found_message(edit.name), scene);
        }
    };
}

}  // namespace gnomon::scene_file
