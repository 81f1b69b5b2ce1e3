#pragma once

#include "app/ui/state/ui.h"

// The picture lies at the top left, the menus and the sidebar to its right, and the status bar under both.
namespace gnomon {

class Mouse;

Size window_around(Size picture, const Workspace& workspace);
Size picture_within(Size window, const Workspace& workspace);

/// Draws everything but the picture itself.
void draw_interface(const Ui& ui, Mouse& mouse);

// Each of these functions fills the ImGui window that it is called in.
void draw_menu_bar(const Ui& ui);
/// Call this only for a scene that has animation clips.
void draw_timeline(const Ui& ui);
void draw_status_bar(const Ui& ui);

}  // namespace gnomon
