# gnomon_glad: the GL loader, generated at build time and included as <glad/gl.h>.
include_guard(GLOBAL)

function(gnomon_find_glad)
    # The first python3 on the PATH may not be the one that the system's package installs for.
    find_program(PATH_PYTHON NAMES python3 python)
    foreach(python /usr/bin/python3 "${PATH_PYTHON}")
        execute_process(COMMAND "${python}" -c "import glad.generator" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
        if(NOT failed)
            set(GLAD_PYTHON "${python}" CACHE FILEPATH "A Python that has glad 2")
            return()
        endif()
    endforeach()
    message(FATAL_ERROR "glad 2 is missing. Install python3-glad, or pass -DGLAD_PYTHON= a Python that has glad2.")
endfunction()

if(NOT GLAD_PYTHON)
    gnomon_find_glad()
endif()

set(glad_folder "${PROJECT_BINARY_DIR}/glad")
add_custom_command(
    OUTPUT "${glad_folder}/src/gl.c" "${glad_folder}/include/glad/gl.h"
    # Without --reproducible, glad downloads its specifications.
    COMMAND "${GLAD_PYTHON}" -m glad --quiet --reproducible --api gl:core=3.3
            --extensions GL_EXT_memory_object,GL_EXT_memory_object_fd --out-path "${glad_folder}" c
    DEPENDS "${CMAKE_CURRENT_LIST_FILE}"
    COMMENT "Generating the GL loader"
    VERBATIM)

add_library(gnomon_glad STATIC "${glad_folder}/src/gl.c")
target_include_directories(gnomon_glad SYSTEM PUBLIC "${glad_folder}/include")
target_compile_definitions(gnomon_glad PUBLIC GLFW_INCLUDE_NONE)
set_target_properties(gnomon_glad PROPERTIES POSITION_INDEPENDENT_CODE ON)
