gnomon_library(gnomon_formats
    colors.cpp conventions.cpp environment_file.cpp exr.cpp find_file.cpp images.cpp jpeg.cpp model.cpp npy.cpp off.cpp
    parallel.cpp picture_files.cpp png.cpp polygons.cpp progress.cpp ray_files.cpp stl.cpp tiff.cpp zip.cpp
    3mf/3mf.cpp 3mf/extensions.cpp 3mf/package.cpp 3mf/paints.cpp 3mf/slicer.cpp
    assimp/animations.cpp assimp/guards.cpp assimp/import.cpp assimp/materials.cpp assimp/shifts.cpp assimp/view.cpp
    assimp/transparency.cpp assimp/trial.cpp
    assimp/collada_morphs.cpp assimp/collada_xml.cpp
    assimp/fbx_animations.cpp
    epw/epw.cpp
    fbx/blend_channel.cpp fbx/clips.cpp fbx/curve.cpp fbx/deformers.cpp fbx/document.cpp fbx/node_transform.cpp
    fbx/records.cpp fbx/rig.cpp
    builtin/builtin.cpp builtin/patterns.cpp builtin/shapes.cpp builtin/sundial.cpp
    finish/area.cpp finish/back_to_back.cpp finish/fans.cpp finish/finish.cpp finish/instances.cpp finish/normals.cpp
    finish/origin.cpp finish/rounding.cpp finish/shapes.cpp finish/textures.cpp
    gltf/accessor.cpp gltf/animations.cpp gltf/compression.cpp gltf/document.cpp gltf/gltf.cpp gltf/json.cpp gltf/materials.cpp
    gltf/extensions.cpp gltf/glossiness.cpp gltf/mesh.cpp gltf/nodes.cpp gltf/placer.cpp gltf/uri.cpp
    ifc/axes.cpp ifc/booleans.cpp ifc/class_names.cpp ifc/curved_faces.cpp ifc/curves.cpp ifc/faces.cpp ifc/format_1.cpp ifc/ifc.cpp
    ifc/kernel.cpp ifc/meshes.cpp ifc/placements.cpp ifc/polyhedron.cpp ifc/products.cpp ifc/profiles.cpp ifc/project.cpp
    ifc/sections.cpp ifc/solids.cpp ifc/splines.cpp ifc/step.cpp ifc/styles.cpp ifc/sweeps.cpp ifc/triangles.cpp
    ifc/utm.cpp
    instancing/placements.cpp instancing/repeats.cpp
    loading/conversions.cpp loading/formats.cpp loading/load.cpp
    obj/libraries.cpp obj/maps.cpp obj/materials.cpp obj/mtl.cpp obj/obj.cpp obj/vertices.cpp
    ply/body.cpp ply/header.cpp ply/ply.cpp
    text/cells.cpp text/text_reader.cpp
    toml/edits.cpp toml/format_1.cpp toml/kernel_tables.cpp toml/lights.cpp toml/object_names.cpp toml/patch.cpp
    toml/save.cpp toml/scene_file.cpp toml/scene_tables.cpp toml/study.cpp toml/table.cpp toml/table_text.cpp toml/update.cpp)
target_link_libraries(gnomon_formats
    PUBLIC gnomon_settings
    PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
        meshoptimizer::meshoptimizer assimp::assimp draco::draco PkgConfig::gnomon_libwebp
        gnomon_stb tomlplusplus::tomlplusplus TBB::tbb OpenEXR::OpenEXR TIFF::TIFF pugixml::pugixml PkgConfig::gnomon_libzip
        JPEG::JPEG ZLIB::ZLIB)

add_subdirectory(occt)
add_dependencies(gnomon_formats gnomon_occt)
