gnomon_test(command_tests QUICK "Commands.*"
            SOURCES clock_test.cpp commands_test.cpp doctor_test.cpp drawings_test.cpp drivers_test.cpp files_test.cpp
                motion_test.cpp same_view_test.cpp stills_test.cpp sun_test.cpp user.cpp
            LIBRARIES gnomon_viewer gnomon_formats gnomon_layer_control gnomon_made_up_weather gnomon_mesh_files gnomon_rig nlohmann_json::nlohmann_json gnomon_virtual_display gnomon_stb
        OpenEXR::OpenEXR)
set_source_files_properties(stills_test.cpp PROPERTIES COMPILE_DEFINITIONS GNOMON_HAS_MPI=$<BOOL:${GNOMON_MPI}>)
set_source_files_properties(user.cpp PROPERTIES COMPILE_DEFINITIONS "GNOMON_FOLDER=\"${PROJECT_BINARY_DIR}\"")
set_source_files_properties(commands_test.cpp PROPERTIES COMPILE_DEFINITIONS "GNOMON_KERNELS=\"${PROJECT_SOURCE_DIR}/kernels\"")
add_dependencies(command_tests gnomon)
