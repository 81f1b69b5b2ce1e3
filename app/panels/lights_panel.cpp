#include <algorithm>

#include "app/panels/kit/drawing.h"
#include "app/panels/kit/lists.h"
#include "app/panels/light_fields.h"
#include "app/panels/panels.h"
#include "app/window/projection.h"
#include "engine/scene/light_kinds.h"

namespace gnomon {
namespace {

using kit::px;

void draw_list(WindowState& state) {
    std::vector<Light>& lights = state.settings.lighting.lights;
    size_t& chosen = state.settings.light;
    std::optional<size_t> removed;
    kit::scrolling_list(lights.size(), 4, chosen, [&](size_t i) {
        const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - px(2);
        if (kit::list_item("Select", light_name(state, i), i == chosen, width, px(18))) chosen = i;
        kit::bullet(kit::tint_of(lights[i].color));
        kit::tooltip("Edit this light. The views and the inset are about it too.");
        ImGui::SameLine();
        if (kit::cross_button("Remove", "Remove this light.")) removed = i;
    });
    if (!removed) return;
    lights.erase(lights.begin() + static_cast<std::ptrdiff_t>(*removed));
    if (chosen > 0 && chosen >= *removed) --chosen;
}

/// It suits the whole scene if its handle then shows, and else what the camera is looking at.
Light new_light(LightKind kind, const WindowState& state) {
    const Lighting& lighting = state.settings.lighting;
    Light light = default_light(kind, state.bounds, lighting.zenith);
    const Projection projection(state.settings.camera, state.picture);
    if (state.picture.area() > 0 && !projection.place_within(light.position)) {
        const dvec3& pivot = state.settings.camera.target;
        const double pixels = 0.22 * std::min(state.picture.width, state.picture.height);
        const dvec3 half(pixels * projection.pixel_at(projection.depth_of(pivot)));
        light = default_light(kind, {pivot - half, pivot + half}, lighting.zenith);
    }
    const std::string name = light.name;
    for (int number = 2; find_named(lighting.lights, &Light::name, light.name) != nullptr; ++number) {
        light.name = fmt::format("{} {}", name, number);
    }
    return light;
}

void draw_lights(WindowState& state) {
    const kit::Section section("Lights", "Every light casts ray-traced shadows. Drag their handles in the picture.");
    std::vector<Light>& lights = state.settings.lighting.lights;
    draw_list(state);
    if (lights.empty()) kit::paragraph("There are no lights, so only the sky shines.");

    std::vector<kit::Option> options;
    for (const LightKindInfo& kind : light_kinds) options.push_back({std::string(kind.title), std::string(kind.help)});
    ImGui::AlignTextToFramePadding();
    kit::text("Add", kit::color::dim);
    ImGui::SameLine();
    const kit::Scope scope("Add");
    if (const auto picked = kit::button_strip(options, options.size())) {
        state.settings.light = lights.size();
        lights.push_back(new_light(static_cast<LightKind>(*picked), state));
    }
}

}  // namespace

std::string light_name(const WindowState& state, size_t index) {
    const std::vector<Light>& lights = state.settings.lighting.lights;
    if (index >= lights.size()) return {};
    return lights[index].name.empty() ? fmt::format("{} {}", info_of(lights[index].kind).title, index + 1)
                                      : lights[index].name;
}

void draw_lights_panel(WindowState& state) {
    draw_lights(state);
    if (state.settings.light >= state.settings.lighting.lights.size()) return;

    Light& light = state.settings.lighting.lights[state.settings.light];
    const kit::Section section(info_of(light.kind).title, "The light that is selected above.");
    // With its own IDs, what was typed for one light cannot land in the next.
    ImGui::PushID(static_cast<int>(state.settings.light));
    kit::text_row("Name", light.name, "What the list calls it.");
    kit::color_row("Colour", light.color, "The light's colour.");
    kit::amount_row("Intensity", light.intensity,
                    light.kind == LightKind::sun ? "The irradiance on a surface that faces the sun."
                                                 : "The irradiance on a surface that faces it from one unit away.");
    draw_light_fields(light, state);
    ImGui::PopID();
}

}  // namespace gnomon
