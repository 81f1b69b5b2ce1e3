# Makes gnomon_stb: stb's image reader. Debian builds it into a library; others package only the header.
if(TARGET PkgConfig::gnomon_stb)
    add_library(gnomon_stb INTERFACE)
    target_link_libraries(gnomon_stb INTERFACE PkgConfig::gnomon_stb)
    return()
endif()

find_path(STB_HEADERS stb_image.h PATH_SUFFIXES stb REQUIRED)
file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>
]])
add_library(gnomon_stb STATIC "${CMAKE_CURRENT_BINARY_DIR}/stb.c")
target_include_directories(gnomon_stb SYSTEM PUBLIC $<BUILD_INTERFACE:${STB_HEADERS}>)
