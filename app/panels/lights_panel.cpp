#include <algorithm>
#include <array>

#include "app/panels/kit/fields.h"
#include "app/panels/panels.h"
#include "app/window/camera_controls.h"

namespace gnomon {
namespace {

using kit::px;

void draw_direction(Light& light, const dvec3& zenith, std::string_view what) {
    Bearing bearing = bearing_of(light.direction, zenith);
    const bool turned = kit::slider_row("Azimuth", bearing.azimuth, {-180, 180, "%.0f°"},
                                        fmt::format("Which way {}, around the world's up.", what));
    // Short of the poles, where the azimuth would be lost.
    const bool raised = kit::slider_row("Elevation", bearing.elevation, {-89.99, 89.99, "%.0f°"},
                                        fmt::format("How far above the horizon {}.", what));
    bearing.elevation = std::clamp(bearing.elevation, -89.99, 89.99);
    if (turned || raised) light.direction = direction_of(bearing, zenith);
}

void draw_sun(Light& light, const WindowState& state) {
    draw_direction(light, state.settings.lighting.zenith, "the sun stands");
    kit::slider_row("Diameter", light.angle, {0, 20, "%.1f°"},
                    "How wide the sun looks. The real one is 0.5°, and 0 gives hard shadows.");
}

void draw_point(Light& light, const WindowState& state) {
    kit::vector_row("Position", light.position, size_of(state.bounds), "Where the light stands.");
    kit::row_label({}, {});
    if (kit::button("Move to the camera", "Put the light where the eye is now.", kit::share_of_line(1))) {
        light.position = state.settings.camera.eye;
        light.direction = axes_of(state.settings.camera).forward;
    }
}

void draw_spot(Light& light, const WindowState& state) {
    draw_point(light, state);
    draw_direction(light, state.settings.lighting.zenith, "the spot shines");
    if (kit::slider_row("Cone", light.outer_angle, {1, 90, "%.0f°"}, "From the axis to where the light ends.")) {
        light.inner_angle = std::min(light.inner_angle, light.outer_angle);
    }
    kit::slider_row("Bright core", light.inner_angle, {0, light.outer_angle, "%.0f°"},
                    "From the axis to where the light starts to fade.");
}

struct KindInfo {
    std::string_view name;
    std::string_view help;
    void (*draw)(Light&, const WindowState&);
};

/// In the order of `LightKind`.
constexpr std::array<KindInfo, 3> kinds = {{{"Sun", "Add a light from far away, the same everywhere.", draw_sun},
                                            {"Point", "Add a lamp that shines all around.", draw_point},
                                            {"Spot", "Add a lamp that shines in a cone.", draw_spot}}};

const KindInfo& kind_of(const Light& light) {
    return kinds.at(static_cast<size_t>(light.kind));
}

void draw_list(WindowState& state) {
    std::vector<Light>& lights = state.settings.lighting.lights;
    kit::Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {px(2), px(2)});
    std::optional<size_t> removed;
    for (size_t i = 0; i < lights.size(); ++i) {
        const kit::Scope scope(std::to_string(i));
        const Light& light = lights[i];
        const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - px(2);
        const std::string name = light.name.empty() ? fmt::format("{} {}", kind_of(light).name, i + 1) : light.name;
        if (kit::list_item("Select", name, i == state.selected_light, width, px(18))) state.selected_light = i;
        const ImVec2 corner = ImGui::GetItemRectMin();
        const vec3 tint = glm::sqrt(glm::clamp(light.color, 0.0F, 1.0F));
        ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + px(13), corner.y + ImGui::GetFrameHeight() / 2}, px(5),
                                                    ImGui::GetColorU32({tint.x, tint.y, tint.z, 1}));
        kit::tooltip("Edit this light.");
        ImGui::SameLine();
        if (kit::cross_button("Remove", "Remove this light.")) removed = i;
    }
    if (!removed) return;
    lights.erase(lights.begin() + static_cast<std::ptrdiff_t>(*removed));
    if (state.selected_light > 0 && state.selected_light >= *removed) --state.selected_light;
}

void draw_lights(WindowState& state) {
    const kit::Section section("Lights", "Every light casts ray-traced shadows.");
    Lighting& lighting = state.settings.lighting;
    draw_list(state);
    if (lighting.lights.empty()) kit::paragraph("There are no lights, so only the sky shines.");
    ImGui::Spacing();

    std::vector<kit::Option> options;
    options.reserve(kinds.size());
    for (const KindInfo& kind : kinds) options.push_back({std::string(kind.name), std::string(kind.help)});
    if (const auto picked = kit::buttons_row("Add", options, options.size(), "Add a light that suits the scene.")) {
        state.selected_light = lighting.lights.size();
        lighting.lights.push_back(default_light(static_cast<LightKind>(*picked), state.bounds, lighting.zenith));
    }
}

}  // namespace

void draw_lights_panel(WindowState& state) {
    draw_lights(state);
    if (state.selected_light >= state.settings.lighting.lights.size()) return;

    Light& light = state.settings.lighting.lights[state.selected_light];
    const kit::Section section(kind_of(light).name, "The light that is selected above.");
    // With its own IDs, what was typed for one light cannot land in the next.
    ImGui::PushID(static_cast<int>(state.selected_light));
    kit::text_row("Name", light.name, "What the list calls it.");
    kit::color_row("Colour", light.color, "The light's colour.");
    kit::amount_row("Intensity", light.intensity,
                    light.kind == LightKind::sun ? "The irradiance on a surface that faces the sun."
                                                 : "The irradiance on a surface that faces it from one unit away.");
    kind_of(light).draw(light, state);
    ImGui::PopID();
}

}  // namespace gnomon
