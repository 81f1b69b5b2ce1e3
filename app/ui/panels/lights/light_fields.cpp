#include "app/ui/panels/lights/light_fields.h"

#include <algorithm>

#include "app/ui/kit/fields.h"
#include "app/viewport/camera_controls.h"
#include "engine/scene/light_kinds.h"

namespace gnomon {
namespace {

void draw_position(Light& light, const Ui& ui) {
    kit::vector_row("Position", light.position, size_of(ui.bounds), "Where the light stands.");
    kit::unit_mark(ui.unit());
    kit::row_label({}, {});
    if (kit::button("Move to the camera", "Put the light where the eye is now.", kit::item_width_for(1))) {
        light.position = ui.settings.camera.eye;
        light.direction = axes_of(ui.settings.camera).forward;
    }
}

void draw_cone(Light& light) {
    if (kit::slider_row("Cone", light.outer_angle, {1, 90, "%.0f°"}, "From the axis to where the light ends.")) {
        light.inner_angle = std::min(light.inner_angle, light.outer_angle);
    }
    kit::slider_row("Bright core", light.inner_angle, {0, light.outer_angle, "%.0f°"},
                    "From the axis to where the light starts to fade.");
}

void draw_length(std::string_view label, double& length, const Ui& ui, std::string_view help) {
    if (kit::amount_row(label, length, help)) length = std::max(length, 1e-6 * size_of(ui.bounds));
    kit::unit_mark(ui.unit());
}

}  // namespace

void draw_light_fields(Light& light, const Ui& ui) {
    if (light.kind == LightKind::sun) return draw_sun_fields(light, ui);
    const LightKindInfo& kind = info_of(light.kind);
    draw_position(light, ui);
    if (kind.is_aimed) draw_direction(light, ui.settings.lighting.zenith, fmt::format("the {} shines", kind.name));
    if (kind.has_cone) draw_cone(light);
    if (kind.has_radius) draw_length("Radius", light.radius, ui, "The larger it is, the softer its shadows.");
    if (kind.has_sides) {
        draw_length("Width", light.size.x, ui, "The side that lies level.");
        draw_length("Height", light.size.y, ui, "The other side.");
    }
}

void draw_direction(Light& light, const dvec3& zenith, std::string_view what) {
    Bearing bearing = bearing_of(light.direction, zenith);
    const bool turned = kit::slider_row("Azimuth", bearing.azimuth, {-180, 180, "%.0f°"},
                                        fmt::format("Which way {}, around the world's up.", what));
    // The elevation stops short of the poles, where the azimuth would be lost.
    const bool raised = kit::slider_row("Elevation", bearing.elevation, {-89.99, 89.99, "%.0f°"},
                                        fmt::format("How far above the horizon {}.", what));
    bearing.elevation = std::clamp(bearing.elevation, -89.99, 89.99);
    if (!turned && !raised) return;
    light.direction = direction_of(bearing, zenith);
    light.shades_unlit = true;
}

}  // namespace gnomon
