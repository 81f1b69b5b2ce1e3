# What a test cannot have on Windows skips that test, with the reason.
foreach(stand_in layer_control embree)
    gnomon_library(gnomon_${stand_in} no_${stand_in}.cpp)
    target_link_libraries(gnomon_${stand_in} PUBLIC gnomon_test_main gnomon_rig)
endforeach()

gnomon_test(controls_tests
    SOURCES ../window/camera_controls_test.cpp ../window/records_test.cpp ../window/sketch_test.cpp
            ../window/surface_drag_test.cpp ../window/view_history_test.cpp ../window/walking_test.cpp
    LIBRARIES gnomon_sanitized)

find_package(glfw3 3.3 REQUIRED)
gnomon_test(platform_tests SOURCES platform_test.cpp ../app/lettering_test.cpp
    LIBRARIES gnomon_desktop gnomon_formats gnomon_picture gnomon_glad glfw)
add_dependencies(platform_tests gnomon)
