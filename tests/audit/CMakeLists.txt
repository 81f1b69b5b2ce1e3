gnomon_library(gnomon_planting planting.cpp)
target_link_libraries(gnomon_planting PUBLIC gnomon_rig gnomon_formats)

gnomon_test(audit_tests SOURCES audit_test.cpp probe_test.cpp LIBRARIES gnomon_planting)

add_executable(audit_trial audit_trial.cpp)
gnomon_own(audit_trial)
target_link_libraries(audit_trial PRIVATE gnomon_planting)
target_precompile_headers(audit_trial REUSE_FROM gnomon_support)
