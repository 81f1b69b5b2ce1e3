find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_file(GNOMON_TOWNS cities15000.txt PATHS /usr/share/libtimezonemap/ui NO_CMAKE_FIND_ROOT_PATH
    DOC "GeoNames' towns, with their time zones")
set(zone_points "${CMAKE_CURRENT_BINARY_DIR}/zone_points.txt")
set(zone_script "${PROJECT_SOURCE_DIR}/tools/zone_points.py")
add_custom_command(
    OUTPUT "${zone_points}"
    COMMAND Python3::Interpreter "${zone_script}" "${zone_points}" "$<$<BOOL:${GNOMON_TOWNS}>:${GNOMON_TOWNS}>"
    DEPENDS "${zone_script}"
    COMMENT "Listing time zones by place, from libtimezonemap-data or else tzfpy"
    VERBATIM)
add_library(gnomon_zone_points STATIC)
gnomon_own(gnomon_zone_points)
gnomon_embed(gnomon_zone_points zone_points "${CMAKE_CURRENT_BINARY_DIR}" "${zone_points}")

gnomon_library(gnomon_scene animation.cpp calendar.cpp camera.cpp extremes.cpp framing.cpp measures.cpp pose.cpp
    scene.cpp sun.cpp time_zones.cpp transforms.cpp units.cpp validation.cpp)
target_link_libraries(gnomon_scene PUBLIC gnomon_support glm::glm PRIVATE absl::time gnomon_zone_points TBB::tbb)
