# What needs no device.
gnomon_library(gnomon_planner pace.cpp plan.cpp)

gnomon_library(gnomon_compute
    buffer.cpp context.cpp device.cpp device_choice.cpp device_preload.cpp drivers.cpp kernel_library.cpp lane_counts.cpp
    launcher.cpp local_backend.cpp macros.cpp occupancy.cpp opencl.cpp pinned_memory.cpp program.cpp program_cache.cpp scan.cpp sort.cpp sources.cpp
    worker/connection.cpp worker/guarded_backend.cpp worker/incident.cpp worker/protocol.cpp worker/remote_backend.cpp
    worker/server.cpp worker/watchdog.cpp)
target_link_libraries(gnomon_compute PUBLIC gnomon_planner gnomon_user_kernel gnomon_support glm::glm OpenCL::OpenCL)
target_compile_definitions(gnomon_compute PRIVATE "GNOMON_VERSION=\"${PROJECT_VERSION}\"")

file(GLOB_RECURSE kernels CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/kernels/*.cl" "${PROJECT_SOURCE_DIR}/kernels/*.h")
gnomon_embed(gnomon_compute embedded_kernels "${PROJECT_SOURCE_DIR}/kernels" ${kernels})
