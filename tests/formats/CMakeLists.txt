# The tests encode what the library decodes.
find_package(meshoptimizer REQUIRED)
find_package(tinyexr REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(encoders REQUIRED IMPORTED_TARGET draco libwebp)

gnomon_test(formats_tests
    SOURCES finish_test.cpp gltf_data_test.cpp gltf_file.cpp gltf_scene_test.cpp loading.cpp mtl_test.cpp obj_test.cpp
            output_test.cpp ply_test.cpp save_test.cpp scene_file_test.cpp
    LIBRARIES gnomon_formats meshoptimizer::meshoptimizer PkgConfig::encoders tinyexr::tinyexr)
set_source_files_properties(scene_file_test.cpp PROPERTIES
    COMPILE_DEFINITIONS "GNOMON_ASSETS=\"${PROJECT_SOURCE_DIR}/assets\"")
