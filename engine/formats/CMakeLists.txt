find_package(FastFloat REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(tinyexr REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)

gnomon_library(gnomon_formats
    colors.cpp environment_file.cpp find_file.cpp formats.cpp images.cpp load.cpp model.cpp npy.cpp parallel.cpp
    picture_files.cpp polygons.cpp progress.cpp ray_files.cpp save.cpp stl.cpp
    assimp/guards.cpp assimp/import.cpp assimp/materials.cpp assimp/view.cpp
    builtin/builtin.cpp builtin/patterns.cpp builtin/shapes.cpp builtin/sundial.cpp
    finish/area.cpp finish/fans.cpp finish/finish.cpp finish/normals.cpp finish/textures.cpp
    gltf/accessor.cpp gltf/compression.cpp gltf/document.cpp gltf/gltf.cpp gltf/json.cpp gltf/materials.cpp
    gltf/glossiness.cpp gltf/mesh.cpp gltf/nodes.cpp gltf/uri.cpp
    obj/maps.cpp obj/materials.cpp obj/mtl.cpp obj/obj.cpp obj/vertices.cpp
    ply/body.cpp ply/header.cpp ply/ply.cpp
    text/encoding.cpp text/text_reader.cpp
    toml/calendar.cpp toml/edits.cpp toml/lights.cpp toml/object_names.cpp toml/scene_file.cpp toml/table.cpp
    toml/table_text.cpp)
target_link_libraries(gnomon_formats
    PUBLIC gnomon_scene
    PRIVATE FastFloat::fast_float meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::draco
            PkgConfig::stb PkgConfig::toml PkgConfig::webp TBB::tbb tinyexr::tinyexr)
target_link_libraries(gnomon_formats PRIVATE PkgConfig::assimp)
