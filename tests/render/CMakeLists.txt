if(NOT WIN32)
    find_package(embree REQUIRED)
    gnomon_library(gnomon_embree embree.cpp)
    target_link_libraries(gnomon_embree PUBLIC gnomon_rig PRIVATE embree)
endif()

gnomon_library(gnomon_rig beams.cpp rig.cpp)
target_link_libraries(gnomon_rig PUBLIC gnomon_render gnomon_shapes)

add_executable(every_kernel every_kernel.cpp)
gnomon_own(every_kernel)
target_link_libraries(every_kernel PRIVATE gnomon_rig)
target_precompile_headers(every_kernel REUSE_FROM gnomon_support)

gnomon_test(render_tests QUICK "Hits.*:Shading.*:Library.*:Chooser.*"
    SOURCES beam_test.cpp hits_test.cpp instances_test.cpp live_picture_test.cpp looks_test.cpp oclgrind_test.cpp
        passes_test.cpp ray_tracer_test.cpp shading_test.cpp traversal_chooser_test.cpp
    LIBRARIES gnomon_rig gnomon_formats gnomon_layer_control gnomon_embree)
target_compile_definitions(render_tests PRIVATE "GNOMON_EVERY_KERNEL=\"${CMAKE_CURRENT_BINARY_DIR}/every_kernel\"")
add_dependencies(render_tests every_kernel)

gnomon_test(launch_tests SOURCES faults_test.cpp isolation_test.cpp same_picture_test.cpp tuning_test.cpp
            baseline_test.cpp sweep_one_test.cpp
            LIBRARIES gnomon_rig gnomon_layer_control)
gnomon_test(shadow_tests SOURCES acne_test.cpp drawings_test.cpp glass_test.cpp no_bias_test.cpp shadows_test.cpp
            sky_test.cpp views_test.cpp
            LIBRARIES gnomon_rig gnomon_formats gnomon_embree)

gnomon_test(path_tests SOURCES bsdf_test.cpp denoise_test.cpp many_lights_test.cpp path_launch_test.cpp transport_test.cpp
    LIBRARIES gnomon_rig gnomon_layer_control)

gnomon_test(profile_tests QUICK "Reasons.*:LaneCounts.*" SOURCES profile_test.cpp LIBRARIES gnomon_rig)
target_compile_definitions(profile_tests PRIVATE "GNOMON_EXAMPLES=\"${PROJECT_SOURCE_DIR}/assets/kernels\"")
