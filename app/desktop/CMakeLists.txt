find_package(glfw3 3.3 REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/glad.cmake)

gnomon_library(gnomon_gl gl.cpp)
target_link_libraries(gnomon_gl PUBLIC gnomon_glad PRIVATE glfw)

gnomon_library(gnomon_desktop desktop_window.cpp file_dialog.cpp file_watch.cpp manual.cpp picture_clipboard.cpp
               recent_files.cpp text_editor.cpp)
target_link_libraries(gnomon_desktop PUBLIC gnomon_scene PRIVATE gnomon_formats gnomon_gl glfw)

# The manual is found from the program's folder, so an installed copy can be moved.
include(GNUInstallDirs)
file(RELATIVE_PATH to_installed "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DOCDIR}")
file(RELATIVE_PATH to_source "${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}")
target_compile_definitions(gnomon_desktop PRIVATE "GNOMON_INSTALLED_MANUAL=\"${to_installed}\""
                                                  "GNOMON_SOURCE_MANUAL=\"${to_source}\"")
