# What the engine links. Programs that use the installed engine look for the same.
find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(OpenCL REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(gnomon_libwebp REQUIRED IMPORTED_TARGET libwebp)
pkg_check_modules(gnomon_stb QUIET IMPORTED_TARGET stb)
