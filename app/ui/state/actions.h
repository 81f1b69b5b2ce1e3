// What menus, keys and panels have in common.
#pragma once

#include "app/ui/state/ui.h"

namespace gnomon {

/// Where the user is looking.
void add_light(const Ui& ui, LightKind kind);
void remove_light(const Ui& ui, size_t index);

void select_all(const Ui& ui);
/// Or shows them, if all of them are hidden.
void hide_selection(const Ui& ui);
void show_all(const Ui& ui);

void set_section(const Ui& ui, const Section& section);
/// A new one goes through the scene's middle, and takes away the half that is nearer.
void toggle_section(const Ui& ui);
void toggle_tape(const Ui& ui);
/// Adds the camera to the named ones.
void keep_camera(const Ui& ui);
/// The picture keeps its brightness when it goes off.
void toggle_auto_exposure(const Ui& ui);
void set_exposure(const Ui& ui, float stops, bool is_automatic);
void open_picture_form(const Ui& ui);

/// Gives that place to the sun that has one, or else to the first, or else to a new one.
void place_sun(Settings& settings, const SunPlace& place);

/// Z for a model that has Y up, and else Y. Most that lie on their side are one or the other.
dvec3 other_up(const Ui& ui);

}  // namespace gnomon
