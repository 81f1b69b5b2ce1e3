cmake_minimum_required(VERSION 3.22)
project(gnomon VERSION 0.1.0 DESCRIPTION "An interactive OpenCL ray tracer" LANGUAGES C CXX)

option(GNOMON_TESTS "Build the tests" OFF)
option(GNOMON_MPI "Let mpirun share a render among machines" OFF)
option(GNOMON_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/toolchain.cmake)
include(cmake/embed.cmake)

include(cmake/engine_libraries.cmake)
include(cmake/stb.cmake)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenImageDenoise QUIET)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

add_subdirectory(platform)
add_subdirectory(engine)
add_subdirectory(app)
include(cmake/install.cmake)

if(GNOMON_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
