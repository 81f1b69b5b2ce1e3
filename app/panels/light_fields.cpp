#include "app/panels/light_fields.h"

#include <algorithm>
#include <array>

#include "app/panels/kit/fields.h"
#include "app/window/camera_controls.h"

namespace gnomon {
namespace {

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

void draw_length(std::string_view label, double& length, const WindowState& state, std::string_view help) {
    if (kit::amount_row(label, length, help)) length = std::max(length, 1e-6 * size_of(state.bounds));
}

void draw_sphere(Light& light, const WindowState& state) {
    draw_point(light, state);
    draw_length("Radius", light.radius, state, "The larger it is, the softer its shadows.");
}

void draw_rectangle(Light& light, const WindowState& state) {
    draw_point(light, state);
    draw_direction(light, state.settings.lighting.zenith, "the rectangle shines");
    draw_length("Width", light.size.x, state, "The side that lies level.");
    draw_length("Height", light.size.y, state, "The other side.");
}

}  // namespace

std::span<const LightKindInfo> all_light_kinds() {
    static constexpr auto kinds = std::to_array<LightKindInfo>({
        {"Sun", "Add a light from far away, the same everywhere.", draw_sun_fields},
        {"Point", "Add a lamp that shines all around.", draw_point},
        {"Spot", "Add a lamp that shines in a cone.", draw_spot},
        {"Sphere", "Add a glowing ball, which casts soft shadows.", draw_sphere},
        {"Rectangle", "Add a panel that shines from one side, and casts soft shadows.", draw_rectangle},
    });
    return kinds;
}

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

}  // namespace gnomon
