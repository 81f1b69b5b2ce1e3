#include <algorithm>

#include "app/ui/kit/fields.h"
#include "app/ui/panels/panels.h"
#include "engine/scene/pose.h"

namespace gnomon {
namespace {

std::vector<uint32_t> materials_of(const Scene& scene, uint32_t object) {
    std::set<uint32_t> found;
    const std::span<const Part> parts = scene.geometry->parts;
    for (const Part& part : parts.subspan(first_baked_part(*scene.geometry))) {
        if (part.object == object) found.insert(part.material);
    }
    for (const MeshInstance& instance : instances_of(*scene.geometry, object)) {
        const StoredMesh& mesh = scene.geometry->meshes[instance.mesh];
        for (const Part& part : parts.subspan(mesh.first_part, mesh.part_count))
            found.insert(placed_part(part, instance).material);
    }
    for (const Sphere& sphere : scene.spheres) {
        if (sphere.object == object) found.insert(sphere.material);
    }
    return {found.begin(), found.end()};
}

bool fraction_row(std::string_view label, float& value, std::string_view help) {
    const bool changed = kit::slider_row(label, value, {}, help);
    if (changed) value = std::clamp(value, 0.0F, 1.0F);
    return changed;
}

void draw_emission(vec3& emission) {
    double strength = std::max({emission.r, emission.g, emission.b});
    vec3 color = strength > 0 ? emission / static_cast<float>(strength) : vec3(1);
    bool changed =
        kit::amount_row("Emission", strength, "The radiance that it gives off. In path mode it lights the scene.");
    if (strength > 0 && kit::color_row("Its colour", color, "The colour of that light.")) changed = true;
    if (changed) emission = color * static_cast<float>(std::min(strength, 1e20));
}

void draw_layers(Material& material, const Ui& ui) {
    if (fraction_row("Alpha", material.alpha, "The share of the light that it stops.") &&
        material.alpha_mode != AlphaMode::mask)
        material.alpha_mode = AlphaMode::blend;
    fraction_row("Glass", material.transmission, "The share that lets light through, tinted by the colour.");
    if (material.transmission > 0)
        kit::switch_row("Thin", material.thin, "A pane with no inside, which does not bend light.");
    if (material.transmission > 0 && !material.thin) {
        kit::color_row("Inside", material.volume_color, "What white light has become after the depth below.");
        double distance = material.volume_distance;
        if (kit::amount_row("At a depth of", distance, "In the file's units."))
            material.volume_distance = static_cast<float>(std::clamp(distance, 1e-9, 1e20));
        kit::unit_mark(ui.unit());
    }
    fraction_row("Coat", material.coat, "A clear varnish over all the rest.");
    if (material.coat > 0) fraction_row("Its roughness", material.coat_roughness, "From polished to matt.");
}

}  // namespace

void draw_material_panel(const Ui& ui) {
    const std::optional<uint32_t> selected = ui.workspace.selection.only();
    if (!selected) return;
    const std::vector<uint32_t> own = materials_of(ui.scene, *selected);
    if (own.empty()) return;
    const kit::Section section("Material",
                               "Edits hold for every object that has this material. Its textures multiply them.");
    std::vector<kit::Option> names;
    for (const uint32_t index : own) names.push_back({ui.scene.materials[index].name});
    size_t& chosen = ui.workspace.selected_material;
    chosen = std::min(chosen, own.size() - 1);
    chosen = kit::list_row("Name", names, chosen, "The object's materials.").value_or(chosen);

    Material material = ui.scene.materials[own[chosen]];
    kit::color_row("Colour", material.color, "Of the diffuse light, or of a metal's reflection.");
    fraction_row("Metallic", material.metallic, "A metal has only a reflection.");
    fraction_row("Roughness", material.roughness, "From a mirror to matt.");
    fraction_row("Gloss", material.specular, "How much a non-metal reflects. At 0 it is purely diffuse.");
    if (kit::slider_row("Refraction", material.ior, {1, 3}, "The index: 1.33 for water, 1.5 for glass."))
        material.ior = std::clamp(material.ior, 1.0F, 100.0F);
    draw_emission(material.emission);
    if (ui.settings.transport.mode == Mode::path) {
        draw_layers(material, ui);
    } else {
        kit::paragraph("Path mode (P) adds alpha, glass and a coat.");
    }
    Edit edit;
    edit.add_changes(own[chosen], ui.scene.materials[own[chosen]], material);
    if (!edit.empty()) ui.emit(std::move(edit));
}

}  // namespace gnomon
