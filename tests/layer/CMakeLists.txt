# Only the headers: the layer has to find GL as drivers do.
find_path(GLX_HEADERS GL/glx.h REQUIRED)

add_library(gnomon_layer MODULE clock.cpp external_memory.cpp faults.cpp gl_sharing.cpp gl_texture.cpp layer.cpp
            acquisitions.cpp small_device.cpp source_dump.cpp watchdog.cpp weak_gpu.cpp)
gnomon_own(gnomon_layer)
# Each source wraps the same OpenCL calls under the same names.
set_target_properties(gnomon_layer PROPERTIES CXX_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
target_include_directories(gnomon_layer SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS} "${GLX_HEADERS}")
target_link_libraries(gnomon_layer PRIVATE ${CMAKE_DL_LIBS})

gnomon_library(gnomon_layer_control control.cpp)
target_link_libraries(gnomon_layer_control PUBLIC gnomon_test_main)
target_compile_definitions(gnomon_layer_control PRIVATE "GNOMON_LAYER_FILE=\"$<TARGET_FILE:gnomon_layer>\"")
add_dependencies(gnomon_layer_control gnomon_layer)

gnomon_library(gnomon_raw_kernel raw_kernel.cpp)
target_link_libraries(gnomon_raw_kernel PUBLIC gnomon_compute)

gnomon_test(layer_tests SOURCES imitation_test.cpp LIBRARIES gnomon_layer_control gnomon_raw_kernel)
