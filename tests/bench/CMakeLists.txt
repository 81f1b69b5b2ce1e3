# Benchmarks are built with the tests, so that they stay whole, but CTest does not run them.
foreach(bench growth_bench parse_bench)
    add_executable(${bench} ${bench}.cpp ../support/process.cpp ../support/scratch.cpp)
    gnomon_own(${bench})
    target_link_libraries(${bench} PRIVATE gnomon_formats gnomon_mesh_files)
    target_precompile_headers(${bench} REUSE_FROM gnomon_support)
endforeach()
