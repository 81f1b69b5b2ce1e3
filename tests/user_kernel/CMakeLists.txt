gnomon_test(kernel_source_tests SOURCES source_test.cpp LIBRARIES gnomon_sanitized)
gnomon_test(user_kernel_tests SOURCES picture_test.cpp scene_test.cpp watch_test.cpp LIBRARIES gnomon_rig)
target_compile_definitions(user_kernel_tests PRIVATE "GNOMON_EXAMPLES=\"${PROJECT_SOURCE_DIR}/assets/kernels\"")
