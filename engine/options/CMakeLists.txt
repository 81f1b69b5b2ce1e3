add_library(gnomon_options STATIC camera_options.cpp field_options.cpp kernel_options.cpp launch_options.cpp light_options.cpp
    option_table.cpp options.cpp study_options.cpp values.cpp versus.cpp watch_option.cpp)
target_link_libraries(gnomon_options PUBLIC gnomon_render gnomon_study_files PRIVATE FastFloat::fast_float)
gnomon_own_lightly_optimized(gnomon_options)
