// The actions that menus, keys and panels share.
#pragma once

#include "app/ui/state/ui.h"

namespace gnomon {

/// Adds a light where the user is looking.
void add_light(const Ui& ui, LightKind kind);
void remove_light(const Ui& ui, size_t index);

void select_all(const Ui& ui);
/// Hides the selected objects, or shows them if all of them are hidden.
void hide_selection(const Ui& ui);
void show_all(const Ui& ui);

void set_section(const Ui& ui, const Section& section);
/// A new section plane passes through the scene's centre, and cuts away the half nearer the camera.
void toggle_section(const Ui& ui);
void toggle_tape(const Ui& ui);
/// Adds the current camera to the named cameras.
void keep_camera(const Ui& ui);
/// Switching automatic exposure off keeps the picture's current brightness.
void toggle_auto_exposure(const Ui& ui);
void set_exposure(const Ui& ui, float stops, bool is_automatic);
void open_picture_form(const Ui& ui);

/// Sets the place of the sun that already has one, or else of the first sun, or else of a new sun.
void place_sun(Settings& settings, const SunPlace& place);

/// Returns Z for a model that has Y up, and Y otherwise. Most models that lie on their side need one of the two.
dvec3 other_up(const Ui& ui);

}  // namespace gnomon
