# What needs no device.
gnomon_library(gnomon_host_tree collapse.cpp instances.cpp leaves.cpp levels.cpp packed_tree.cpp primitives.cpp
               reinsertion.cpp sah_builder.cpp splits.cpp)
target_link_libraries(gnomon_host_tree PUBLIC gnomon_scene PRIVATE TBB::tbb)

gnomon_library(gnomon_bvh device_builder.cpp device_tree.cpp rebraid.cpp refitter.cpp traversal_log.cpp tree_keeper.cpp)
target_link_libraries(gnomon_bvh PUBLIC gnomon_compute gnomon_host_tree PRIVATE TBB::tbb)
