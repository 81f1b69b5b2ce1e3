# Benchmarks are built with the tests, so that they stay whole, but CTest does not run them.
foreach(bench growth_bench parse_bench)
    add_executable(${bench} ${bench}.cpp ../support/process.cpp ../support/scratch.cpp)
    gnomon_own(${bench})
    target_link_libraries(${bench} PRIVATE gnomon_formats gnomon_mesh_files)
    target_precompile_headers(${bench} REUSE_FROM gnomon_support)
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_library(launch_capture MODULE launch_capture.cpp)
    gnomon_own(launch_capture)
    target_link_libraries(launch_capture PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
endif()
