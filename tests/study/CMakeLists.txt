gnomon_library(gnomon_made_up_weather made_up_weather.cpp)
target_link_libraries(gnomon_made_up_weather PUBLIC gnomon_study)

gnomon_test(study_tests SOURCES files_test.cpp grid_test.cpp
            LIBRARIES gnomon_sanitized gnomon_made_up_weather gnomon_shapes)
gnomon_test(sensor_tests SOURCES counted_faces_test.cpp sensors_test.cpp
            LIBRARIES gnomon_study_files gnomon_made_up_weather gnomon_rig)
