include("${PROJECT_SOURCE_DIR}/cmake/glad.cmake")
find_package(glfw3 3.3 REQUIRED)

gnomon_library(gnomon_present copy_route.cpp presenter.cpp test_pattern.cpp texture_route.cpp)
target_link_libraries(gnomon_present PUBLIC gnomon_compute gnomon_glad glfw)
