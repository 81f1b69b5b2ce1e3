find_package(glfw3 3.3 REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/glad.cmake)

gnomon_library(gnomon_gl gl.cpp)
target_link_libraries(gnomon_gl PUBLIC gnomon_glad PRIVATE glfw)

gnomon_library(gnomon_desktop desktop_window.cpp file_dialog.cpp file_watch.cpp picture_clipboard.cpp recent_files.cpp
               text_editor.cpp)
target_link_libraries(gnomon_desktop PUBLIC gnomon_scene PRIVATE gnomon_formats gnomon_gl glfw)
