gnomon_library(gnomon_tree_check tree_check.cpp)
target_link_libraries(gnomon_tree_check PUBLIC gnomon_bvh)

gnomon_test(bvh_tests SOURCES device_builder_test.cpp tree_keeper_test.cpp
            LIBRARIES gnomon_tree_check gnomon_rig gnomon_layer_control)
gnomon_test(host_tree_tests SOURCES host_builder_test.cpp LIBRARIES gnomon_sanitized gnomon_shapes TBB::tbb)
