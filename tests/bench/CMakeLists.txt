# Benchmarks are built with the tests, so that they stay whole, but CTest does not run them.
add_executable(parse_bench parse_bench.cpp ../support/scratch.cpp)
gnomon_own(parse_bench)
target_link_libraries(parse_bench PRIVATE gnomon_formats gnomon_mesh_files)
target_precompile_headers(parse_bench REUSE_FROM gnomon_support)
