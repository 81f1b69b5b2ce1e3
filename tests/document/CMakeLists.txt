gnomon_test(document_tests
    SOURCES fields_test.cpp kernel_test.cpp merging_test.cpp random_edits_test.cpp recovery_test.cpp
            saving_test.cpp study_test.cpp two_sides_test.cpp
    LIBRARIES gnomon_sanitized gnomon_made_up_weather gnomon_shapes)
target_compile_definitions(document_tests PRIVATE "GNOMON_ASSETS=\"${PROJECT_SOURCE_DIR}/assets\"")
