# The tests encode what the library decodes.
gnomon_library(gnomon_mesh_files mesh_files.cpp)
target_link_libraries(gnomon_mesh_files PUBLIC gnomon_shapes PRIVATE ZLIB::ZLIB)

gnomon_test(formats_tests
    SOURCES 3mf_test.cpp animation_test.cpp assimp_test.cpp exr_test.cpp finish_test.cpp gltf_data_test.cpp gltf_file.cpp gltf_scene_test.cpp
        buildings.cpp ifc_booleans_test.cpp ifc_shapes_test.cpp ifc_test.cpp
        instancing_test.cpp loading.cpp map_coordinates_test.cpp mtl_test.cpp obj_test.cpp off_test.cpp output_test.cpp path_files_test.cpp
        ply_test.cpp polygons_test.cpp save_test.cpp scene_file_test.cpp stl_test.cpp stored_scenes_test.cpp
        textures_test.cpp
        collada_pose_test.cpp fbx_file.cpp fbx_test.cpp posed_corners.cpp
    LIBRARIES gnomon_sanitized gnomon_mesh_files meshoptimizer::meshoptimizer draco::draco
        PkgConfig::gnomon_libwebp TIFF::TIFF ZLIB::ZLIB)
target_compile_definitions(formats_tests PRIVATE "GNOMON_ASSETS=\"${PROJECT_SOURCE_DIR}/assets\""
    "GNOMON_STORED_SCENES=\"${CMAKE_CURRENT_SOURCE_DIR}/stored\"")

gnomon_test(same_picture_tests SOURCES same_picture_test.cpp LIBRARIES gnomon_formats gnomon_mesh_files gnomon_rig)
