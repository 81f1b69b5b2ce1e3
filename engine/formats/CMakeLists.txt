find_package(FastFloat REQUIRED)
find_package(tinyexr REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)

gnomon_library(gnomon_formats
    find_file.cpp formats.cpp images.cpp load.cpp model.cpp npy.cpp parallel.cpp picture_files.cpp polygons.cpp
    progress.cpp ray_files.cpp
    builtin/builtin.cpp
    finish/area.cpp finish/fans.cpp finish/finish.cpp finish/normals.cpp finish/textures.cpp
    ply/body.cpp ply/header.cpp ply/ply.cpp
    text/encoding.cpp text/text_reader.cpp)
target_link_libraries(gnomon_formats
    PUBLIC gnomon_scene
    PRIVATE FastFloat::fast_float PkgConfig::stb PkgConfig::webp TBB::tbb tinyexr::tinyexr)
