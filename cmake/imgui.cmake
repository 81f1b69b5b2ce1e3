# Makes gnomon_imgui: Dear ImGui with its GLFW and OpenGL back ends.
find_package(glfw3 3.3 REQUIRED)
add_library(gnomon_imgui INTERFACE)

find_package(imgui CONFIG QUIET)
if(TARGET imgui::imgui)
    set(imgui_core imgui::imgui)
else()
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
    set(imgui_core PkgConfig::IMGUI)
endif()
target_link_libraries(${imgui_core} INTERFACE glfw)
target_link_libraries(gnomon_imgui INTERFACE ${imgui_core})

# Some packages build the back ends into the library. Debian ships them as sources.
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_LIBRARIES ${imgui_core})
check_cxx_source_compiles("
    #include <imgui.h>
    #include <imgui_impl_glfw.h>
    #include <imgui_impl_opengl3.h>
    int main() { return ImGui_ImplGlfw_InitForOpenGL(nullptr, false) && ImGui_ImplOpenGL3_Init(); }"
    IMGUI_HAS_BACKENDS)
unset(CMAKE_REQUIRED_LIBRARIES)
if(IMGUI_HAS_BACKENDS)
    return()
endif()

find_path(IMGUI_BACKENDS_DIR imgui_impl_glfw.cpp
          PATH_SUFFIXES share/doc/libimgui-dev/examples/backends share/imgui/backends
          PATHS /usr /usr/local
          DOC "The folder with Dear ImGui's imgui_impl_glfw.cpp and imgui_impl_opengl3.cpp")
if(NOT EXISTS "${IMGUI_BACKENDS_DIR}/imgui_impl_glfw.cpp")
    message(FATAL_ERROR "Dear ImGui's back-end sources were not found. Slim Debian images strip them from "
                        "/usr/share/doc: unpack libimgui-dev with `apt-get download` and `dpkg -x`, and pass "
                        "-DIMGUI_BACKENDS_DIR=<the folder with imgui_impl_glfw.cpp>.")
endif()
find_path(IMGUI_BACKEND_HEADERS_DIR imgui_impl_glfw.h HINTS "${IMGUI_BACKENDS_DIR}" ${IMGUI_INCLUDE_DIRS}
          PATH_SUFFIXES backends REQUIRED)

add_library(imgui_backends STATIC "${IMGUI_BACKENDS_DIR}/imgui_impl_glfw.cpp"
                                  "${IMGUI_BACKENDS_DIR}/imgui_impl_opengl3.cpp")
target_include_directories(imgui_backends SYSTEM PUBLIC "${IMGUI_BACKEND_HEADERS_DIR}")
target_compile_definitions(imgui_backends PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(imgui_backends PUBLIC ${imgui_core} glfw ${CMAKE_DL_LIBS})
target_link_libraries(gnomon_imgui INTERFACE imgui_backends)
