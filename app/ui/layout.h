#pragma once

#include "app/ui/state/ui.h"

// The menu bar and the status bar span the window. Between them lie the picture and, to its right, the sidebar.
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
