find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

gnomon_test(command_tests SOURCES commands_test.cpp same_view_test.cpp user.cpp
            LIBRARIES gnomon_command_text gnomon_formats gnomon_rig nlohmann_json::nlohmann_json PkgConfig::stb)
set_source_files_properties(user.cpp PROPERTIES COMPILE_DEFINITIONS "GNOMON_FOLDER=\"${PROJECT_BINARY_DIR}\"")
add_dependencies(command_tests gnomon)
