#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "app/ui/kit/drawing.h"
#include "app/ui/overlays/overlays.h"
#include "engine/scene/light_kinds.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

/// The light's local frame. Its right axis is horizontal, like the width of a rectangular light.
Axes axes_of(const Light& light, const dvec3& zenith) {
    return axes_of(Camera{dvec3(0), light.direction, zenith});
}

void draw_shape(const Light& light, double reach, const Projection& projection, const Ui& ui) {
    const ImU32 ink = kit::faded(kit::tint_of(light.color), 0.8F);
    const Axes axes = axes_of(light, ui.settings.lighting.zenith);
    const dvec3& at = light.position;
    const LightKindInfo& kind = info_of(light.kind);
    if (kind.has_radius) {
        const Axes plane = kind.is_aimed ? axes : axes_of(ui.settings.camera);
        draw_path(projection, loop_around(at, light.radius * plane.right, light.radius * plane.up), ink);
    }
    if (kind.has_sides) {
        const dvec3 x = light.size.x / 2 * axes.right;
        const dvec3 y = light.size.y / 2 * axes.up;
        draw_path(projection, std::array{at - x - y, at + x - y, at + x + y, at - x + y, at - x - y}, ink);
    }
    if (kind.has_cone) {
        const double angle = glm::radians(light.outer_angle);
        const double radius = reach * std::sin(angle);
        const std::vector<dvec3> rim =
            loop_around(at + reach * std::cos(angle) * axes.forward, radius * axes.right, radius * axes.up);
        draw_path(projection, rim, ink);
        for (size_t i = 0; i < 4; ++i) draw_path(projection, std::array{at, rim[i * (rim.size() - 1) / 4]}, ink);
    }
}

/// Draws the handle at the far end of the light's axis, which the user drags onto what the light should shine at.
void draw_aim(const Light& light, double reach, const Projection& projection, const Ui& ui) {
    // The handle stays where it was last dropped. Before that, it lies a short way along the axis.
    const double dropped_at = ui.workspace.aim_distances[ui.settings.light];
    const dvec3 axis = glm::normalize(light.direction);
    dvec3 aim = light.position + dropped_at * axis;
    if (dropped_at <= 0 || !projection.project_if_visible(aim)) aim = light.position + reach * axis;
    if (projection.depth_of(aim) <= 0) return;
    const dvec2 place = projection.project(aim);
    draw_path(projection, std::array{light.position, aim}, color::accent);
    const kit::Grip grip = kit::grip("Aim", place, {px(16), px(16)}, "Drag onto what the light should shine at.");
    kit::ring(place, 5, grip.hot ? color::text : color::accent);
    // Each aim gesture costs a pick ray, so none is sent while the handle is held still.
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    if (grip.dragged_to && (moved.x != 0 || moved.y != 0))
        ui.emit(Gesture{Gesture::Kind::aim, *grip.dragged_to, projection.depth_of(aim), ui.settings.light});
}

/// Returns whether the lamp's handle was pressed.
bool draw_lamp(Light& light, bool chosen, const Ui& ui) {
    const Projection projection(ui.settings.camera, ui.picture);
    const std::optional<dvec2> place = projection.project_if_visible(light.position);
    if (!place) return false;
    const double depth = projection.depth_of(light.position);
    const kit::Grip grip = kit::grip("Move", *place, {px(18), px(18)}, {});
    if (chosen) {
        const double reach = px(110) * projection.pixel_size_at(depth);
        draw_shape(light, reach, projection, ui);
        if (info_of(light.kind).is_aimed) draw_aim(light, reach, projection, ui);
        draw_axes(light.position, projection);
    }
    kit::dot(*place, 5, kit::tint_of(light.color));
    if (chosen || grip.hot) kit::ring(*place, 10, chosen ? color::accent : color::text);
    if (grip.hot && !grip.dragged_to)
        kit::tag(*place - dvec2(0, px(16)), {0.5F, 1}, light.name.empty() ? "Light" : light.name);
    if (grip.dragged_to) {
        // The lamp is kept inside the picture, where it can be grabbed again.
        const dvec2 last(ui.picture.width - 1.0, ui.picture.height - 1.0);
        light.position = projection.unproject(glm::max(glm::min(*grip.dragged_to, last), 1.0), depth);
    }
    return grip.pressed;
}

/// The selected light comes first, so that it gets the mouse where handles overlap. If there are many lamps, only the
/// nearest ones in view get a handle, or the handles would cover the picture.
std::vector<size_t> lights_with_handles(const Ui& ui) {
    const std::vector<Light>& lights = ui.settings.lighting.lights;
    const Projection projection(ui.settings.camera, ui.picture);
    std::vector<size_t> shown;
    std::vector<std::pair<double, size_t>> lamps;
    for (size_t turn = 0; turn < lights.size(); ++turn) {
        const size_t i = (ui.settings.light + turn) % lights.size();
        if (turn == 0 || lights[i].kind == LightKind::sun) {
            shown.push_back(i);
        } else if (projection.project_if_visible(lights[i].position)) {
            lamps.emplace_back(projection.depth_of(lights[i].position), i);
        }
    }
    const auto end = lamps.begin() + static_cast<ptrdiff_t>(std::min(lamps.size(), max_exact_lamps));
    std::partial_sort(lamps.begin(), end, lamps.end());
    std::transform(lamps.begin(), end, std::back_inserter(shown), [](const auto& lamp) { return lamp.second; });
    return shown;
}

}  // namespace

void draw_light_gizmos(const Ui& ui) {
    const std::vector<Light>& lights = ui.settings.lighting.lights;
    for (const size_t i : lights_with_handles(ui)) {
        const kit::Scope scope(fmt::format("Light {}", i));
        Light light = lights[i];
        const bool pressed = (light.kind == LightKind::sun ? draw_sun_gizmo : draw_lamp)(
            light, i == ui.settings.light % lights.size(), ui);
        ui.edit_light(i, light);
        if (pressed) ui.set(&Settings::light, i);
    }
}

}  // namespace gnomon
