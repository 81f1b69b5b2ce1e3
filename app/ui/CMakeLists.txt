include(${PROJECT_SOURCE_DIR}/cmake/imgui.cmake)

gnomon_library(gnomon_ui
    cards/file_cards.cpp cards/key_guide.cpp cards/legend_card.cpp cards/notice_stack.cpp
    cards/sun_path_card.cpp panels/sun/study_panel.cpp panels/sun/totals_panel.cpp
    input/gui.cpp input/keys.cpp input/menu_commands.cpp input/mouse.cpp kit/drawing.cpp
    kit/fields.cpp kit/icons.cpp kit/landmarks.cpp kit/lists.cpp kit/system_text.cpp kit/theme.cpp kit/widgets.cpp
    kit/texture.cpp panels/device/profile_panel.cpp profile/group_timeline.cpp profile/profile_overlay.cpp
    profile/profile_views.cpp
    layout.cpp menu_bar.cpp overlays/axis_gizmo.cpp overlays/drawing_overlays.cpp overlays/light_gizmos.cpp
    overlays/move_gizmo.cpp overlays/object_gizmos.cpp overlays/overlays.cpp overlays/probe_overlay.cpp
    overlays/sun_gizmo.cpp panels/camera/camera_panel.cpp panels/camera/cameras_panel.cpp
    panels/camera/drawing_panel.cpp panels/device/device_panel.cpp panels/device/sweep_panel.cpp
    panels/device/baseline_panel.cpp panels/device/heat_map.cpp panels/device/limits_panel.cpp panels/device/sweep_options.cpp
    panels/device/timing_panel.cpp panels/device/tree_panel.cpp panels/device/work_group_panel.cpp
    panels/lights/ground_panel.cpp panels/lights/light_fields.cpp panels/lights/lights_panel.cpp
    panels/lights/sky_panel.cpp panels/lights/sun_fields.cpp panels/probe/path_panel.cpp panels/probe/probe_panel.cpp
    panels/probe/audit_panel.cpp panels/probe/traversal_panel.cpp panels/scene/edits_panel.cpp panels/scene/file_panel.cpp
    panels/scene/material_panel.cpp
    panels/scene/model_panel.cpp panels/scene/object_panel.cpp panels/scene/outline_panel.cpp panels/sidebar.cpp
    panels/view/bias_panel.cpp panels/view/transport_panel.cpp panels/view/view_panel.cpp state/actions.cpp
    state/outline.cpp state/selection.cpp state/ui.cpp status_bar.cpp timeline.cpp
    cards/walk_card.cpp cards/watch_card.cpp overlays/probe_marks.cpp
    panels/kernel/check_panel.cpp panels/kernel/kernel_files_panel.cpp
    panels/kernel/kernel_panel.cpp panels/kernel/kernel_widgets.cpp panels/probe/work_item_panel.cpp
    state/example_kernels.cpp state/kernel_actions.cpp)
target_link_libraries(gnomon_ui PUBLIC gnomon_document gnomon_imgui gnomon_picture gnomon_reports gnomon_viewport PRIVATE gnomon_gl)

file(GLOB_RECURSE examples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/kernels/*.cl")
gnomon_embed(gnomon_ui example_kernel_files "${PROJECT_SOURCE_DIR}/assets/kernels" ${examples})
