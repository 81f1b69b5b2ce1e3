foreach(folder picture report desktop present viewport ui viewer)
    add_subdirectory(${folder})
endforeach()

find_package(CLI11 REQUIRED)

add_executable(gnomon
    main.cpp commands/audit.cpp commands/bench.cpp commands/check.cpp commands/command_line.cpp commands/command_table.cpp
    commands/devices.cpp
    commands/doctor.cpp commands/info.cpp commands/manual.cpp commands/mpi_peers.cpp commands/legend_output.cpp
    commands/probe.cpp commands/render/render.cpp commands/render/renderers.cpp commands/render/sequence.cpp
    commands/render/shots.cpp commands/render/video.cpp commands/render/write_queue.cpp commands/sun.cpp commands/trace.cpp
    commands/tune.cpp commands/kernel_output.cpp commands/race.cpp commands/window.cpp)
gnomon_own_lightly_optimized(gnomon)
gnomon_program_with_window(gnomon)
target_link_libraries(gnomon PRIVATE gnomon_results gnomon_viewer CLI11::CLI11)
set_target_properties(gnomon PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" INSTALL_RPATH_USE_LINK_PATH ON)
target_compile_definitions(gnomon PRIVATE "GNOMON_VERSION=\"${PROJECT_VERSION}\"")

if(GNOMON_MPI)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI REQUIRED COMPONENTS CXX)
    # Its -pthread defines a macro, which would rule out the precompiled headers.
    set_property(TARGET MPI::MPI_CXX PROPERTY INTERFACE_COMPILE_OPTIONS "")
    target_link_libraries(gnomon PRIVATE MPI::MPI_CXX)
endif()
target_compile_definitions(gnomon PRIVATE GNOMON_HAS_MPI=$<BOOL:${GNOMON_MPI}>)
