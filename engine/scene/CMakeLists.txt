gnomon_library(gnomon_scene camera.cpp scene.cpp soundness.cpp sun.cpp)
target_link_libraries(gnomon_scene PUBLIC gnomon_support glm::glm PRIVATE TBB::tbb)
