gnomon_library(gnomon_test_keys keys.cpp)
gnomon_test(sort_tests SOURCES sort_test.cpp LIBRARIES gnomon_compute gnomon_test_keys gnomon_layer_control)
gnomon_test(plan_tests SOURCES plan_test.cpp LIBRARIES gnomon_sanitized gnomon_compute)
gnomon_test(compute_tests SOURCES programs_test.cpp LIBRARIES gnomon_compute)
