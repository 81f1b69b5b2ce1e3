#pragma once

#include "app/ui/state/ui.h"
#include "app/viewport/projection.h"

// Overlays and gizmos, which are drawn into the ImGui window that lies over the picture.
namespace gnomon {

/// Draws all the overlays below that are switched on.
void draw_overlays(const Ui& ui);

void draw_probe_overlay(const Ui& ui);
void draw_light_gizmos(const Ui& ui);
/// Draws the world's axes in the top right corner. A click looks along an axis, or makes it the up axis.
void draw_axis_gizmo(const Ui& ui);
/// Draws the section plane, with a handle that slides it.
void draw_section_gizmo(const Ui& ui);
void draw_tape(const Ui& ui);
/// Draws a plan's north arrow and scale bar.
void draw_plan_marks(const Ui& ui);
/// Draws the selected objects' bounding boxes, and the handles that move them, or rotate or scale a single one.
void draw_selection(const Ui& ui);
uint32_t ink_of_axis(int axis);
/// Draws three handles that move a point along X, Y and Z.
void draw_axes(dvec3& position, const Projection& projection);
/// Returns whether the sun's handle was pressed.
bool draw_sun_gizmo(Light& sun, bool chosen, const Ui& ui);

/// Draws a polyline through the points, clipped to the view.
void draw_path(const Projection& projection, std::span<const dvec3> points, uint32_t ink);
/// The points of a circle or an ellipse with the semi-axes `first` and `second`.
std::vector<dvec3> loop_around(const dvec3& center, const dvec3& first, const dvec3& second);

}  // namespace gnomon
