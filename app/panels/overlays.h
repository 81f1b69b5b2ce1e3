#pragma once

#include <functional>

#include "app/window/projection.h"
#include "app/window/state.h"

// What is drawn into the ImGui window that lies over the picture.
namespace gnomon {

/// Finds the surface under a point of the picture.
using Picker = std::function<std::optional<dvec3>(const dvec2&)>;

/// All of the others, as far as they are switched on.
void draw_overlays(WindowState& state, const Picker& pick);

void draw_probe_overlay(const WindowState& state);
void draw_light_gizmos(WindowState& state, const Picker& pick);
/// The box of the selected object, and handles that move it.
void draw_selection(WindowState& state);
/// Three handles that move a point along X, Y and Z.
void draw_axes(dvec3& position, const Projection& projection);
/// Says whether it was pressed.
bool draw_sun_gizmo(Light& sun, bool chosen, const WindowState& state);

/// Draws a line through the points, as far as it shows in the picture.
void draw_path(const Projection& projection, std::span<const dvec3> points, uint32_t ink);
/// The points of a circle or an ellipse with those half axes.
std::vector<dvec3> loop_around(const dvec3& center, const dvec3& first, const dvec3& second);

}  // namespace gnomon
