include(${PROJECT_SOURCE_DIR}/cmake/imgui.cmake)

# What needs neither a window nor a device.
gnomon_library(gnomon_controls camera_controls.cpp frame_history.cpp notices.cpp projection.cpp sketch.cpp)
target_link_libraries(gnomon_controls PUBLIC gnomon_scene)

gnomon_library(gnomon_window
    actions.cpp
    canvas.cpp
    desktop_window.cpp
    file_watch.cpp
    gui.cpp
    kernel_watch.cpp
    keys.cpp
    loader.cpp
    navigator.cpp
    opening.cpp
    prober.cpp
    recent_files.cpp
    saving.cpp
    screen_check.cpp
    state_file.cpp
    tracer.cpp
    tuner.cpp
    viewer.cpp
    ../panels/bias_panel.cpp
    ../panels/camera_panel.cpp
    ../panels/device_panel.cpp
    ../panels/edits_panel.cpp
    ../panels/file_panel.cpp
    ../panels/ground_panel.cpp
    ../panels/heat_map.cpp
    ../panels/key_guide.cpp
    ../panels/layout.cpp
    ../panels/legend_card.cpp
    ../panels/light_fields.cpp
    ../panels/light_gizmos.cpp
    ../panels/lights_panel.cpp
    ../panels/material_panel.cpp
    ../panels/model_panel.cpp
    ../panels/move_gizmo.cpp
    ../panels/notice_stack.cpp
    ../panels/open_dialog.cpp
    ../panels/outline_panel.cpp
    ../panels/overlays.cpp
    ../panels/path_panel.cpp
    ../panels/probe_overlay.cpp
    ../panels/probe_panel.cpp
    ../panels/sidebar.cpp
    ../panels/sky_panel.cpp
    ../panels/status_bar.cpp
    ../panels/sun_fields.cpp
    ../panels/sun_gizmo.cpp
    ../panels/sweep_panel.cpp
    ../panels/timing_panel.cpp
    ../panels/transport_panel.cpp
    ../panels/tree_panel.cpp
    ../panels/view_panel.cpp
    ../panels/walk_panel.cpp
    ../panels/work_group_panel.cpp
    ../panels/kit/drawing.cpp
    ../panels/kit/fields.cpp
    ../panels/kit/landmarks.cpp
    ../panels/kit/lists.cpp
    ../panels/kit/theme.cpp
    ../panels/kit/widgets.cpp)
target_link_libraries(gnomon_window
    PUBLIC gnomon_document gnomon_present gnomon_render
    PRIVATE gnomon_command_text gnomon_controls gnomon_formats gnomon_imgui nlohmann_json::nlohmann_json)

set(shaders "${PROJECT_SOURCE_DIR}/shaders")
gnomon_embed(gnomon_window shader_files "${shaders}" "${shaders}/picture.vert" "${shaders}/picture.frag")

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
gnomon_embed(gnomon_window font_files "${fonts}" "${fonts}/regular" "${fonts}/bold")
