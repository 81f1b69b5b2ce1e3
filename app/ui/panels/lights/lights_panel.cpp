#include "app/ui/kit/drawing.h"
#include "app/ui/kit/lists.h"
#include "app/ui/panels/lights/light_fields.h"
#include "app/ui/panels/panels.h"
#include "app/ui/state/actions.h"
#include "engine/scene/light_kinds.h"

namespace gnomon {
namespace {

using kit::px;

void draw_list(const Ui& ui) {
    const std::vector<Light>& lights = ui.settings.lighting.lights;
    const size_t chosen = ui.settings.light;
    kit::fixed_list(lights.size(), kit::height_of_lines(3.5F), chosen, [&](size_t i) {
        const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - px(2);
        if (kit::list_item("Select", light_name(ui.settings, i), i == chosen, width, px(18)))
            ui.set(&Settings::light, i);
        kit::bullet(kit::tint_of(lights[i].color));
        kit::tooltip("Edit this light. The views and the inset are about it too.");
        ImGui::SameLine();
        if (kit::cross_button("Remove", "Remove this light (Delete).")) remove_light(ui, i);
    });
}

void draw_adders(const Ui& ui) {
    std::vector<kit::Option> options;
    for (const LightKindInfo& kind : light_kinds) options.push_back({std::string(kind.title), std::string(kind.help)});
    ImGui::AlignTextToFramePadding();
    kit::text("Add", kit::color::dim);
    ImGui::SameLine();
    const kit::Scope scope("Add");
    if (const auto picked = kit::button_strip(options, options.size())) add_light(ui, static_cast<LightKind>(*picked));
}

void draw_lights(const Ui& ui) {
    const kit::Section section("Lights", "Every light casts ray-traced shadows. Drag their handles in the picture.");
    draw_adders(ui);
    draw_list(ui);
    if (ui.settings.lighting.lights.empty()) kit::paragraph("There are no lights, so only the sky shines.");
}

}  // namespace

void draw_lights_panel(const Ui& ui) {
    draw_lights(ui);
    if (ui.settings.light >= ui.settings.lighting.lights.size()) return;

    Light light = ui.settings.lighting.lights[ui.settings.light];
    const kit::Section section(info_of(light.kind).title, "The light that is selected above.");
    // Each light gets its own ImGui IDs, so that text typed for one light cannot land in the next.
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
