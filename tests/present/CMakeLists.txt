gnomon_library(gnomon_virtual_display virtual_display.cpp)
target_link_libraries(gnomon_virtual_display PUBLIC gnomon_support)

gnomon_test(present_tests SOURCES breach_test.cpp fallback_test.cpp offload_test.cpp route_test.cpp stage.cpp
            LIBRARIES gnomon_viewport gnomon_layer_control gnomon_raw_kernel gnomon_virtual_display)
