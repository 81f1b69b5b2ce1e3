# What the engine links. Programs that use the installed engine look for the same.
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(OpenCL REQUIRED)
find_package(TBB REQUIRED)
find_package(tinyexr REQUIRED)

find_package(PkgConfig REQUIRED)
foreach(module assimp draco libwebp stb tomlplusplus)
    pkg_check_modules(gnomon_${module} REQUIRED IMPORTED_TARGET ${module})
endforeach()
