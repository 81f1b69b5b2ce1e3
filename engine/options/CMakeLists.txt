gnomon_library(gnomon_options camera_options.cpp field_options.cpp light_options.cpp
    option_table.cpp options.cpp study_options.cpp values.cpp)
target_link_libraries(gnomon_options PUBLIC gnomon_render gnomon_study_files PRIVATE FastFloat::fast_float)
gnomon_optimize_lightly(gnomon_options)
