add_subdirectory(present)
add_subdirectory(window)

find_package(CLI11 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

# The window uses it too.
gnomon_library(gnomon_command_text commands/copy_command.cpp)
target_link_libraries(gnomon_command_text PUBLIC gnomon_render PRIVATE gnomon_formats)

add_executable(gnomon
    main.cpp
    commands/bench.cpp commands/command_line.cpp commands/console.cpp commands/devices.cpp commands/info.cpp
    commands/json_output.cpp commands/mpi_peers.cpp
    commands/legend_picture.cpp commands/legend_text.cpp commands/light_options.cpp commands/option_table.cpp
    commands/options.cpp commands/probe.cpp commands/render.cpp commands/trace.cpp commands/tune.cpp
    commands/values.cpp commands/window.cpp)
gnomon_own(gnomon)
target_precompile_headers(gnomon REUSE_FROM gnomon_support)
# Commands run once, and optimising the parser and JSON templates would take longer than all else here.
target_compile_options(gnomon PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)
target_link_libraries(gnomon PRIVATE gnomon_formats gnomon_render gnomon_window CLI11::CLI11 FastFloat::fast_float
                                     nlohmann_json::nlohmann_json PkgConfig::stb)
set_source_files_properties(commands/command_line.cpp PROPERTIES COMPILE_DEFINITIONS "GNOMON_VERSION=\"${PROJECT_VERSION}\"")
set_target_properties(gnomon PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(GNOMON_MPI)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI REQUIRED COMPONENTS CXX)
    target_link_libraries(gnomon PRIVATE MPI::MPI_CXX)
endif()
set_source_files_properties(commands/mpi_peers.cpp PROPERTIES COMPILE_DEFINITIONS GNOMON_HAS_MPI=$<BOOL:${GNOMON_MPI}>)
