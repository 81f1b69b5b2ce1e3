# Makes gnomon_glad: the OpenGL loader behind app/desktop/gl.h. conda-forge packages glad 0.1 as a library that is
# already generated. Debian packages the generator of glad 2, which runs during the build.
find_package(glad CONFIG QUIET)
if(TARGET glad::glad)
    add_library(gnomon_glad INTERFACE)
    target_link_libraries(gnomon_glad INTERFACE glad::glad)
    target_compile_definitions(gnomon_glad INTERFACE GNOMON_GLAD_MAJOR=0 GLFW_INCLUDE_NONE)
    return()
endif()

find_program(GLAD_GENERATOR glad DOC "The generator of glad 2, from python3-glad" REQUIRED)
set(glad_folder "${CMAKE_CURRENT_BINARY_DIR}/glad")
# --reproducible reads the specification that comes with the generator, and downloads nothing.
add_custom_command(
    OUTPUT "${glad_folder}/src/gl.c" "${glad_folder}/include/glad/gl.h" "${glad_folder}/include/KHR/khrplatform.h"
    COMMAND "${GLAD_GENERATOR}" --reproducible --quiet --api gl:core=3.3
            --extensions GL_EXT_memory_object,GL_EXT_memory_object_fd --out-path "${glad_folder}" c
    DEPENDS "${GLAD_GENERATOR}"
    COMMENT "Generating the OpenGL loader"
    VERBATIM)
add_library(gnomon_glad STATIC "${glad_folder}/src/gl.c")
target_include_directories(gnomon_glad SYSTEM PUBLIC "${glad_folder}/include")
target_compile_definitions(gnomon_glad INTERFACE GNOMON_GLAD_MAJOR=2 GLFW_INCLUDE_NONE)
