#include <algorithm>

#include "app/ui/kit/drawing.h"
#include "app/ui/kit/lists.h"
#include "app/ui/panels/lights/light_fields.h"
#include "app/ui/panels/panels.h"
#include "app/viewport/projection.h"
#include "engine/scene/light_kinds.h"

namespace gnomon {
namespace {

using kit::px;

void draw_list(const Ui& ui) {
    const std::vector<Light>& lights = ui.settings.lighting.lights;
    const size_t chosen = ui.settings.light;
    std::optional<size_t> removed;
    kit::scrolling_list(lights.size(), 4, chosen, [&](size_t i) {
        const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - px(2);
        if (kit::list_item("Select", light_name(ui.settings, i), i == chosen, width, px(18)))
            ui.set(&Settings::light, i);
        kit::bullet(kit::tint_of(lights[i].color));
        kit::tooltip("Edit this light. The views and the inset are about it too.");
        ImGui::SameLine();
        if (kit::cross_button("Remove", "Remove this light.")) removed = i;
    });
    if (!removed) return;
    std::vector<Light> others = lights;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(*removed));
    ui.emit(Edit{.lights = std::move(others)});
    if (chosen > 0 && chosen >= *removed) ui.set(&Settings::light, chosen - 1);
}

/// It suits the whole scene if its handle then shows, and else what the camera is looking at.
Light new_light(LightKind kind, const Ui& ui) {
    const Lighting& lighting = ui.settings.lighting;
    Light light = default_light(kind, ui.bounds, lighting.zenith);
    const Projection projection(ui.settings.camera, ui.picture);
    if (ui.picture.area() > 0 && !projection.place_within(light.position)) {
        const dvec3& pivot = ui.settings.camera.target;
        const double pixels = 0.22 * std::min(ui.picture.width, ui.picture.height);
        const dvec3 half(pixels * projection.pixel_at(projection.depth_of(pivot)));
        light = default_light(kind, {pivot - half, pivot + half}, lighting.zenith);
    }
    const std::string name = light.name;
    for (int number = 2; find_named(lighting.lights, &Light::name, light.name) != nullptr; ++number) {
        light.name = fmt::format("{} {}", name, number);
    }
    return light;
}

void draw_lights(const Ui& ui) {
    const kit::Section section("Lights", "Every light casts ray-traced shadows. Drag their handles in the picture.");
    const std::vector<Light>& lights = ui.settings.lighting.lights;
    draw_list(ui);
    if (lights.empty()) kit::paragraph("There are no lights, so only the sky shines.");

    std::vector<kit::Option> options;
    for (const LightKindInfo& kind : light_kinds) options.push_back({std::string(kind.title), std::string(kind.help)});
    ImGui::AlignTextToFramePadding();
    kit::text("Add", kit::color::dim);
    ImGui::SameLine();
    const kit::Scope scope("Add");
    if (const auto picked = kit::button_strip(options, options.size())) {
        std::vector<Light> more = lights;
        more.push_back(new_light(static_cast<LightKind>(*picked), ui));
        ui.emit(Edit{.lights = std::move(more)});
        ui.set(&Settings::light, lights.size());
    }
}

}  // namespace

void draw_lights_panel(const Ui& ui) {
    draw_lights(ui);
    if (ui.settings.light >= ui.settings.lighting.lights.size()) return;

    Light light = ui.settings.lighting.lights[ui.settings.light];
    const kit::Section section(info_of(light.kind).title, "The light that is selected above.");
    // With its own IDs, what was typed for one light cannot land in the next.
    ImGui::PushID(static_cast<int>(ui.settings.light));
    kit::text_row("Name", light.name, "What the list calls it.");
    kit::color_row("Colour", light.color, "The light's colour.");
    kit::amount_row("Intensity", light.intensity,
                    light.kind == LightKind::sun ? "The irradiance on a surface that faces the sun."
                                                 : "The irradiance on a surface that faces it from one unit away.");
    draw_light_fields(light, ui);
    ImGui::PopID();
    ui.edit_light(ui.settings.light, light);
}

}  // namespace gnomon
