gnomon_test(document_tests SOURCES random_edits_test.cpp stored_test.cpp LIBRARIES gnomon_sanitized gnomon_shapes)
target_compile_definitions(document_tests PRIVATE "GNOMON_ASSETS=\"${PROJECT_SOURCE_DIR}/assets\"")
