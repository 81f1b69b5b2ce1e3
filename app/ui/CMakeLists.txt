include(${PROJECT_SOURCE_DIR}/cmake/imgui.cmake)

gnomon_library(gnomon_ui
    cards/file_cards.cpp cards/heat_map.cpp cards/key_guide.cpp cards/legend_card.cpp cards/notice_stack.cpp
    cards/sweep_options.cpp input/gui.cpp input/keys.cpp input/mouse.cpp kit/drawing.cpp kit/fields.cpp
    kit/landmarks.cpp kit/lists.cpp kit/theme.cpp kit/widgets.cpp layout.cpp overlays/light_gizmos.cpp
    overlays/move_gizmo.cpp overlays/object_gizmos.cpp overlays/overlays.cpp overlays/probe_overlay.cpp overlays/sun_gizmo.cpp
    panels/device/device_panel.cpp panels/device/sweep_panel.cpp panels/device/timing_panel.cpp
    panels/device/tree_panel.cpp panels/device/work_group_panel.cpp panels/lights/ground_panel.cpp
    panels/lights/light_fields.cpp panels/lights/lights_panel.cpp panels/lights/sky_panel.cpp
    panels/lights/sun_fields.cpp panels/probe/path_panel.cpp panels/probe/probe_panel.cpp
    panels/probe/walk_panel.cpp panels/scene/camera_panel.cpp panels/scene/edits_panel.cpp
    panels/scene/file_panel.cpp panels/scene/material_panel.cpp panels/scene/model_panel.cpp
    panels/scene/outline_panel.cpp panels/sidebar.cpp panels/view/bias_panel.cpp panels/view/transport_panel.cpp
    panels/view/view_panel.cpp state/outline.cpp state/ui.cpp status_bar.cpp timeline.cpp)
target_link_libraries(gnomon_ui PUBLIC gnomon_document gnomon_imgui gnomon_viewport)

set(font_folders ${CMAKE_PREFIX_PATH} $ENV{CMAKE_PREFIX_PATH} /usr/share/fonts /usr/local/share/fonts /Library/Fonts ~/Library/Fonts ~/.local/share/fonts)
set(font_subfolders opentype/inter inter rsms-inter-fonts truetype/dejavu dejavu dejavu-sans-fonts TTF fonts)
find_file(GNOMON_REGULAR_FONT NAMES Inter-Regular.otf Inter-Regular.ttf DejaVuSans.ttf
          PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders} DOC "The window's font")
find_file(GNOMON_BOLD_FONT NAMES Inter-SemiBold.otf Inter-SemiBold.ttf DejaVuSans-Bold.ttf
          PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders} DOC "The window's font for headings")
if(NOT GNOMON_REGULAR_FONT OR NOT GNOMON_BOLD_FONT)
    message(FATAL_ERROR "No font was found for the window. Install fonts-inter or fonts-dejavu-core, or pass "
                        "-DGNOMON_REGULAR_FONT=<file> and -DGNOMON_BOLD_FONT=<file>.")
endif()
set(fonts "${CMAKE_CURRENT_BINARY_DIR}/fonts")
configure_file("${GNOMON_REGULAR_FONT}" "${fonts}/regular" COPYONLY)
configure_file("${GNOMON_BOLD_FONT}" "${fonts}/bold" COPYONLY)
gnomon_embed(gnomon_ui font_files "${fonts}" "${fonts}/regular" "${fonts}/bold")
