gnomon_test(scene_tests SOURCES calendar_test.cpp scene_test.cpp sun_test.cpp LIBRARIES gnomon_sanitized)
