# The options, and what commands answer. The Python module has both too, so they need no window.
add_library(gnomon_requests STATIC
    commands/options/camera_options.cpp commands/options/light_options.cpp commands/options/option_table.cpp
    commands/options/options.cpp commands/options/study_options.cpp commands/options/values.cpp
    commands/output/console.cpp commands/probe/pixel_findings.cpp commands/output/sun_output.cpp)
gnomon_own(gnomon_requests)
target_precompile_headers(gnomon_requests PRIVATE ${GNOMON_COMMON_HEADERS} <nlohmann/json.hpp>)
# Commands run once, and optimising the parser and JSON templates would take longer than all else here.
target_compile_options(gnomon_requests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)
target_link_libraries(gnomon_requests PUBLIC gnomon_formats gnomon_render nlohmann_json::nlohmann_json
    PRIVATE FastFloat::fast_float)
if(NOT GNOMON_PROGRAM)
    return()
endif()

foreach(folder picture study present platform viewport ui viewer)
    add_subdirectory(${folder})
endforeach()

find_package(CLI11 REQUIRED)

add_executable(gnomon
    main.cpp commands/bench.cpp commands/command_line.cpp commands/command_table.cpp commands/devices.cpp
    commands/doctor.cpp commands/info.cpp commands/manual.cpp commands/mpi_peers.cpp commands/output/legend_text.cpp
    commands/probe/probe.cpp commands/render/render.cpp commands/render/renderers.cpp commands/render/sequence.cpp
    commands/render/shots.cpp commands/render/video.cpp commands/sun.cpp commands/trace.cpp commands/tune.cpp
    commands/window.cpp)
gnomon_own(gnomon)
gnomon_use_utf8(gnomon)
target_precompile_headers(gnomon PRIVATE ${GNOMON_COMMON_HEADERS} <nlohmann/json.hpp>)
target_compile_options(gnomon PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)
target_link_libraries(gnomon PRIVATE gnomon_requests gnomon_viewer CLI11::CLI11)
set_target_properties(gnomon PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" INSTALL_RPATH_USE_LINK_PATH ON)
set_property(SOURCE commands/command_line.cpp commands/doctor.cpp commands/manual.cpp
    APPEND PROPERTY COMPILE_DEFINITIONS "GNOMON_VERSION=\"${PROJECT_VERSION}\"")

if(GNOMON_MPI)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI REQUIRED COMPONENTS CXX)
    target_link_libraries(gnomon PRIVATE MPI::MPI_CXX)
endif()
set_property(SOURCE commands/doctor.cpp commands/mpi_peers.cpp
    APPEND PROPERTY COMPILE_DEFINITIONS GNOMON_HAS_MPI=$<BOOL:${GNOMON_MPI}>)
