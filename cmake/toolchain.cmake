# Compiler settings that every target shares.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT MSVC)
    # -O3 costs a third more build time, and the hot loops are on the device.
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
endif()

if(NOT WIN32)
    # The libraries go into the Python module too. Programs get the same flags, or they could not share precompiled headers.
    add_compile_options(-fPIC $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC collects its garbage once its heap passes 128 MB, which takes a seventh of a large unit's time.
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:--param=ggc-min-heapsize=786432>)
endif()

if(APPLE AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # Before version 20, libc++ has jthread and stop_token only with this.
    add_compile_options(-fexperimental-library)
    add_link_options(-fexperimental-library)
endif()

if(MINGW)
    # A unit may have more sections than a plain object file holds.
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
elseif(MSVC)
    add_compile_options(/bigobj)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The base directory lets checkouts in different places share one cache. The rest is for precompiled headers.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_DEPEND=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

# Programs find the modules that they load through their run path, or on Windows in their own folder.
if(WIN32)
    set(GNOMON_MODULE_FOLDER "${PROJECT_BINARY_DIR}")
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
    set(CMAKE_SHARED_MODULE_PREFIX_CXX "")
else()
    set(GNOMON_MODULE_FOLDER "${PROJECT_BINARY_DIR}/modules")
    set(CMAKE_BUILD_RPATH "${GNOMON_MODULE_FOLDER}")
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=mold GNOMON_HAS_MOLD)
endif()
if(GNOMON_HAS_MOLD)
    add_link_options(-fuse-ld=mold)
endif()

# A unity build: the sources that a target has in one folder are compiled as one unit, so the templates and inline
# functions that they share are instantiated and optimised once. Their file-local names must therefore differ.
function(gnomon_unite target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE path)
        file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${path}")
        cmake_path(GET path PARENT_PATH folder)
        # Subfolders join their parent, but for those of the engine's large libraries.
        string(REGEX MATCH "^(engine/)?[^/]+(/[^/]+)?" folder "${folder}")
        string(MAKE_C_IDENTIFIER "${folder}" group)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${GNOMON_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# Gives one of our own targets the project's include root and warnings, and a unity build of the sources it has so far.
function(gnomon_own target)
    gnomon_unite(${target})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${GNOMON_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                                 -ffp-contract=off $<$<BOOL:${GNOMON_WERROR}>:-Werror>)
    endif()
endfunction()

# Parsing these takes most of a small unit's time. tools/tidy checks that no unit leans on them.
set(GNOMON_COMMON_HEADERS
    <algorithm> <array> <atomic> <charconv> <chrono> <cmath> <condition_variable> <deque> <filesystem> <functional>
    <future> <map> <memory> <mutex> <numbers> <numeric> <optional> <random> <set> <span> <sstream> <stop_token> <string>
    <thread> <tuple> <unordered_map> <variant> <vector> <fmt/format.h> <fmt/ranges.h> <glm/common.hpp>
    <glm/geometric.hpp> <glm/matrix.hpp> <glm/trigonometric.hpp> <glm/vec2.hpp> <glm/vec3.hpp> <glm/vec4.hpp>)

# The first library, gnomon_support, precompiles the headers for all the others.
function(gnomon_library target)
    add_library(${target} STATIC ${ARGN})
    gnomon_own(${target})
    if(target STREQUAL "gnomon_support")
        target_precompile_headers(${target} PRIVATE ${GNOMON_COMMON_HEADERS})
    elseif(NOT target STREQUAL "gnomon_test_main")
        target_link_libraries(${target} PRIVATE gnomon_support)
        target_precompile_headers(${target} REUSE_FROM gnomon_support)
    endif()
endfunction()

# For code that runs once a command or once a click, where optimising takes more time than it ever saves. Precompiled
# headers only fit one level of optimisation, so the first such target, gnomon_options, makes a second set.
function(gnomon_own_lightly_optimized target)
    gnomon_own(${target})
    target_compile_options(${target} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)
    if(target STREQUAL "gnomon_options")
        target_precompile_headers(${target} PRIVATE ${GNOMON_COMMON_HEADERS} <nlohmann/json.hpp>)
    else()
        target_precompile_headers(${target} REUSE_FROM gnomon_options)
    endif()
    target_link_libraries(${target} PRIVATE nlohmann_json::nlohmann_json)
endfunction()
