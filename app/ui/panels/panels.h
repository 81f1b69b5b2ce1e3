#pragma once

#include "app/ui/state/ui.h"

namespace gnomon {

/// Fills the ImGui window that it is called in.
void draw_sidebar(const Ui& ui);

// The panels of the sidebar. Its table of tabs says where each one goes.
void draw_model_panel(const Ui& ui);
void draw_camera_panel(const Ui& ui);
void draw_drawing_panel(const Ui& ui);
void draw_cameras_panel(const Ui& ui);
void draw_object_panel(const Ui& ui);
void draw_file_panel(const Ui& ui);
void draw_outline_panel(const Ui& ui);
void draw_tree_panel(const Ui& ui);
void draw_edits_panel(const Ui& ui);
void draw_view_panel(const Ui& ui);
void draw_transport_panel(const Ui& ui);
void draw_material_panel(const Ui& ui);
void draw_path_panel(const Ui& ui);
void draw_bias_panel(const Ui& ui);
void draw_lights_panel(const Ui& ui);
void draw_sky_panel(const Ui& ui);
void draw_ground_panel(const Ui& ui);
void draw_study_panel(const Ui& ui);
void draw_totals_panel(const Ui& ui);
void draw_kernel_panel(const Ui& ui);
void draw_check_panel(const Ui& ui);
void draw_kernel_folder_panel(const Ui& ui);
void draw_kernel_files_panel(const Ui& ui);
void draw_audit_panel(const Ui& ui);
void draw_probe_panel(const Ui& ui);
void draw_work_item_panel(const Ui& ui, const KernelTrace& trace);
void draw_traversal_panel(const Ui& ui);
void draw_work_group_panel(const Ui& ui);
void draw_sweep_panel(const Ui& ui);
void draw_profile_panel(const Ui& ui);
void draw_kernel_times_panel(const Ui& ui);
void draw_limits_panel(const Ui& ui);
void draw_frame_time_panel(const Ui& ui);
void draw_device_panel(const Ui& ui);

// Parts of the sweep's panel.
void draw_baseline(const Ui& ui);
void draw_heat_map(const Ui& ui);
void draw_sweep_options(const Ui& ui);

}  // namespace gnomon
