gnomon_test(controls_tests SOURCES camera_controls_test.cpp records_test.cpp sketch_test.cpp surface_drag_test.cpp
                                   view_history_test.cpp walking_test.cpp
            LIBRARIES gnomon_sanitized)
gnomon_test(viewer_tests QUICK "*" SOURCES light_chooser_test.cpp live_view_test.cpp loader_test.cpp navigator_test.cpp
                                           profile_images_test.cpp saving_test.cpp
            LIBRARIES gnomon_viewer gnomon_shapes gnomon_layer_control gnomon_virtual_display)

find_package(X11 REQUIRED)

gnomon_test(window_tests QUICK "Navigation.*"
                         SOURCES audit_test.cpp drawings_test.cpp driven_window.cpp drop.cpp editing_test.cpp
                                 endurance_test.cpp files_test.cpp
                                 habits_test.cpp kernel_test.cpp motion_test.cpp
                                 navigation_test.cpp objects_test.cpp panels_test.cpp paths_test.cpp picture_test.cpp
                                 profile_test.cpp shadows_test.cpp sun_test.cpp travel_test.cpp tuning_test.cpp
            LIBRARIES gnomon_virtual_display gnomon_shapes gnomon_made_up_weather gnomon_mesh_files X11::X11 nlohmann_json::nlohmann_json gnomon_stb)
target_compile_definitions(window_tests PRIVATE "GNOMON_PROGRAM=\"$<TARGET_FILE:gnomon>\""
                                                "GNOMON_LAYER=\"$<TARGET_FILE:gnomon_layer>\""
                                                "GNOMON_KERNELS=\"${PROJECT_SOURCE_DIR}/kernels\"")
add_dependencies(window_tests gnomon gnomon_layer)
