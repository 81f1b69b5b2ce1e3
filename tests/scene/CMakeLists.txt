gnomon_test(scene_tests SOURCES scene_test.cpp sun_test.cpp LIBRARIES gnomon_sanitized)
