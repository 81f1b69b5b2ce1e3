#pragma once

#include "app/window/state.h"

// What both a key and a button, or several panels, do to the state.
namespace gnomon {

void frame_bounds(WindowState& state, const Bounds& bounds);
void frame_scene(WindowState& state);
void return_to_start(WindowState& state);

/// Makes one step of what was edited since the last call.
void note_edits(WindowState& state);
void undo(WindowState& state);
void redo(WindowState& state);

void toggle_split(WindowState& state);
void toggle_mode(WindowState& state);

/// Whether that point of the picture is seen through the camera, and not from a light.
bool camera_shows(const WindowState& state, const dvec2& point);
/// Pins the pixel there, and opens the Probe tab.
void pin_pixel(WindowState& state, const dvec2& point);

void move_object(WindowState& state, uint32_t object, const dvec3& offset);
/// Stands the scene on another axis: the camera and the lights turn with it.
void set_up_axis(WindowState& state, const dvec3& zenith);
void edit_material(WindowState& state, uint32_t index, const Material& material);

void edit_object(WindowState& state, uint32_t object, bool hidden, bool casts_shadow);

}  // namespace gnomon
