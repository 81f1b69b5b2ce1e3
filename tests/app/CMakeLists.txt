gnomon_test(command_tests QUICK "Commands.*"
            SOURCES audit_test.cpp check_test.cpp clock_test.cpp commands_test.cpp doctor_test.cpp
                drawings_test.cpp drivers_test.cpp faulty_kernels_test.cpp files_test.cpp
                lettering_test.cpp motion_test.cpp same_view_test.cpp stills_test.cpp sun_test.cpp tutorial_test.cpp user.cpp user_kernel_test.cpp
            LIBRARIES gnomon_viewer gnomon_formats gnomon_layer_control gnomon_made_up_weather gnomon_mesh_files gnomon_rig nlohmann_json::nlohmann_json gnomon_virtual_display gnomon_stb
        OpenEXR::OpenEXR)
target_compile_definitions(command_tests PRIVATE GNOMON_HAS_MPI=$<BOOL:${GNOMON_MPI}>)
target_compile_definitions(command_tests PRIVATE "GNOMON_PROGRAM=\"$<TARGET_FILE:gnomon>\"")
target_compile_definitions(command_tests PRIVATE "GNOMON_KERNELS=\"${PROJECT_SOURCE_DIR}/kernels\"")
add_dependencies(command_tests gnomon)
