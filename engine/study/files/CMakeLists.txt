gnomon_library(gnomon_study_files readings_file.cpp sensor_file.cpp tile_files.cpp)
target_link_libraries(gnomon_study_files PUBLIC gnomon_formats PRIVATE FastFloat::fast_float nlohmann_json::nlohmann_json)
