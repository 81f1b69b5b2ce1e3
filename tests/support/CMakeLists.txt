gnomon_library(gnomon_test_main main.cpp process.cpp scratch.cpp)
target_link_libraries(gnomon_test_main PUBLIC gnomon_support GTest::gtest GTest::gmock PRIVATE gnomon_compute)
target_precompile_headers(gnomon_test_main PRIVATE ${GNOMON_COMMON_HEADERS} <gmock/gmock.h>)
target_compile_options(gnomon_test_main PRIVATE ${GNOMON_TEST_OPTIONS})
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS "GNOMON_TEST_HOME=\"${GNOMON_TEST_HOME}\"")

gnomon_test(support_tests SOURCES files_test.cpp LIBRARIES gnomon_sanitized)

gnomon_library(gnomon_shapes instances.cpp shapes.cpp)
target_link_libraries(gnomon_shapes PUBLIC gnomon_scene)
