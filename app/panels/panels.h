#pragma once

#include <string>
#include <string_view>

#include "app/panels/overlays.h"
#include "app/window/state.h"

namespace gnomon {

// The picture lies at the top left, the sidebar to its right, and the status bar under both.

Size window_around(Size picture, const WindowState& state);
Size picture_within(Size window, const WindowState& state);

/// Everything but the picture. A `banner` says what the window is waiting for.
void draw_panels(WindowState& state, std::string_view banner);

/// The name of its file.
std::string scene_name(const Scene& scene);
/// Its own, or else its kind and number.
std::string light_name(const WindowState& state, size_t index);
/// Such as "16×8".
std::string shape_text(Size shape);
/// The kernel that the Tuning tab describes, or null if it is not among them.
const PassReport* shown_pass(const std::vector<PassReport>& passes, const WindowState& state);

// Around and over the picture. Each fills the ImGui window that it is called in, or floats by itself.
void draw_sidebar(WindowState& state);
void draw_status_bar(WindowState& state);
void draw_notices(WindowState& state);
void draw_key_guide(WindowState& state);
void draw_legends(const WindowState& state);
void draw_heat_map(WindowState& state);
void draw_sweep_options(WindowState& state);
void draw_question(WindowState& state);
void draw_open_dialog(WindowState& state);
void draw_loading_card(WindowState& state);

// In the sidebar, whose table of tabs places them.
void draw_model_panel(WindowState& state);
void draw_camera_panel(WindowState& state);
void draw_file_panel(WindowState& state);
void draw_outline_panel(WindowState& state);
void draw_tree_panel(WindowState& state);
void draw_edits_panel(WindowState& state);
void draw_view_panel(WindowState& state);
void draw_transport_panel(WindowState& state);
void draw_material_panel(WindowState& state);
void draw_path_panel(WindowState& state);
void draw_bias_panel(WindowState& state);
void draw_lights_panel(WindowState& state);
void draw_sky_panel(WindowState& state);
void draw_ground_panel(WindowState& state);
void draw_probe_panel(WindowState& state);
void draw_walk_panel(WindowState& state);
void draw_work_group_panel(WindowState& state);
void draw_sweep_panel(WindowState& state);
void draw_timing_panel(WindowState& state);
void draw_device_panel(WindowState& state);

}  // namespace gnomon
