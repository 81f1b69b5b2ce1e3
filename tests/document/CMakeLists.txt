gnomon_test(document_tests SOURCES random_edits_test.cpp stored_test.cpp LIBRARIES gnomon_sanitized gnomon_shapes)
set_source_files_properties(stored_test.cpp PROPERTIES COMPILE_DEFINITIONS "GNOMON_ASSETS=\"${PROJECT_SOURCE_DIR}/assets\"")
