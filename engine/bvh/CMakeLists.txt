gnomon_library(gnomon_bvh
    device_builder.cpp leaves.cpp packed_tree.cpp primitives.cpp reinsertion.cpp sah_builder.cpp splits.cpp traversal_log.cpp
    tree_keeper.cpp)
target_link_libraries(gnomon_bvh PUBLIC gnomon_compute gnomon_scene PRIVATE TBB::tbb)
