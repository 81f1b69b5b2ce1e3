find_package(glfw3 3.3 REQUIRED)
# Only the headers: the library is loaded at run time, so the program starts without it.
find_path(VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)

gnomon_library(gnomon_present
    copy_route.cpp crash_guard.cpp external_route.cpp gl_context.cpp gl_offload.cpp acquire_guard.cpp presenter.cpp
    sharing_route.cpp test_pattern.cpp texture_route.cpp vulkan_buffer.cpp vulkan_device.cpp)
target_include_directories(gnomon_present SYSTEM PRIVATE "${VULKAN_HEADERS}")
target_link_libraries(gnomon_present PUBLIC gnomon_compute gnomon_desktop gnomon_gl glfw)
