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

gnomon_library(gnomon_mesh_files mesh_files.cpp)
target_link_libraries(gnomon_mesh_files PUBLIC gnomon_shapes)
target_sources(formats_tests PRIVATE assimp_test.cpp stl_test.cpp)
find_package(ZLIB REQUIRED)
target_link_libraries(formats_tests PRIVATE gnomon_mesh_files ZLIB::ZLIB)

gnomon_test(same_picture_tests
    SOURCES same_picture_test.cpp
    LIBRARIES gnomon_formats gnomon_mesh_files gnomon_rig)
