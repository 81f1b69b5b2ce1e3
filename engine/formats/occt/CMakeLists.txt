# Open CASCADE takes longer to load than most models, so it is linked into a module that only IFC files load.
# Its package adds macros to every target of the folder that finds it.
find_package(OpenCASCADE REQUIRED COMPONENTS FoundationClasses ModelingData ModelingAlgorithms)
add_library(gnomon_occt MODULE combine.cpp shapes.cpp tessellate.cpp ../ifc/polyhedron.cpp)
gnomon_own(gnomon_occt)
target_include_directories(gnomon_occt SYSTEM PRIVATE "${OpenCASCADE_INCLUDE_DIR}")
target_compile_definitions(gnomon_occt PRIVATE _USE_MATH_DEFINES) # for M_PI in its headers, on Windows
# Its static libraries do not name those that they need, so all are listed, each before those that it calls.
target_link_libraries(gnomon_occt PRIVATE TKBO TKMesh TKShHealing TKPrim TKTopAlgo TKGeomAlgo TKBRep TKGeomBase TKG3d TKG2d
    TKMath TKernel fmt::fmt glm::glm "$<$<PLATFORM_ID:Windows>:psapi;wsock32>")
set_target_properties(gnomon_occt PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${GNOMON_MODULE_FOLDER}"
    INSTALL_RPATH_USE_LINK_PATH ON)
