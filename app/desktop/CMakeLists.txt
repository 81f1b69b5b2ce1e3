find_package(glfw3 3.3 REQUIRED)

gnomon_library(gnomon_desktop desktop_window.cpp file_dialog.cpp file_watch.cpp picture_clipboard.cpp recent_files.cpp)
target_link_libraries(gnomon_desktop PUBLIC gnomon_scene PRIVATE gnomon_formats PkgConfig::epoxy glfw)
target_compile_definitions(gnomon_desktop PRIVATE GLFW_INCLUDE_NONE)
