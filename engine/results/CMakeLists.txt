add_library(gnomon_results STATIC audit.cpp findings.cpp kernel_results.cpp pixel_findings.cpp profile_results.cpp sun.cpp)
target_link_libraries(gnomon_results PUBLIC gnomon_options nlohmann_json::nlohmann_json)
gnomon_own_lightly_optimized(gnomon_results)
