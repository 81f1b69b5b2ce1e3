include("${PROJECT_SOURCE_DIR}/cmake/glad.cmake")
find_package(glfw3 3.3 REQUIRED)

gnomon_library(gnomon_present copy_route.cpp gl_context.cpp loan.cpp presenter.cpp sharing_route.cpp test_pattern.cpp
               texture_route.cpp)
target_link_libraries(gnomon_present PUBLIC gnomon_compute gnomon_glad glfw PRIVATE ${CMAKE_DL_LIBS})

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Only the headers: the library is loaded at run time, so the program starts without it.
    find_path(VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)
    target_include_directories(gnomon_present SYSTEM PRIVATE "${VULKAN_HEADERS}")
    target_sources(gnomon_present PRIVATE external_route.cpp vulkan_buffer.cpp vulkan_device.cpp)
else()
    find_package(OpenGL REQUIRED)
    target_link_libraries(gnomon_present PRIVATE OpenGL::GL)
endif()
