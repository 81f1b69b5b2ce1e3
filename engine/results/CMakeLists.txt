gnomon_library(gnomon_results pixel_findings.cpp sun.cpp)
target_link_libraries(gnomon_results PUBLIC gnomon_options nlohmann_json::nlohmann_json)
