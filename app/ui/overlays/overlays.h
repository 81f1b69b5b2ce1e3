#pragma once

#include "app/ui/state/ui.h"
#include "app/viewport/projection.h"

// What is drawn into the ImGui window that lies over the picture.
namespace gnomon {

/// All of the others, as far as they are switched on.
void draw_overlays(const Ui& ui);

void draw_probe_overlay(const Ui& ui);
void draw_light_gizmos(const Ui& ui);
/// In the top right corner: the world's axes, to look along or to stand the model on.
void draw_axis_gizmo(const Ui& ui);
/// The section's plane, with a handle that slides it.
void draw_section_gizmo(const Ui& ui);
void draw_tape(const Ui& ui);
/// A drawing's north arrow and scale bar.
void draw_plan_marks(const Ui& ui);
/// The boxes of the selected objects, and handles that move them, or turn or scale one.
void draw_selection(const Ui& ui);
uint32_t ink_of_axis(int axis);
/// Three handles that move a point along X, Y and Z.
void draw_axes(dvec3& position, const Projection& projection);
/// Says whether it was pressed.
bool draw_sun_gizmo(Light& sun, bool chosen, const Ui& ui);

/// Draws a line through the points, as far as it shows in the picture.
void draw_path(const Projection& projection, std::span<const dvec3> points, uint32_t ink);
/// The points of a circle or an ellipse with those half axes.
std::vector<dvec3> loop_around(const dvec3& center, const dvec3& first, const dvec3& second);

}  // namespace gnomon
