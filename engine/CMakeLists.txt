add_subdirectory(support)
add_subdirectory(scene)
add_subdirectory(study)
add_subdirectory(formats)
add_subdirectory(compute)
add_subdirectory(bvh)
add_subdirectory(render)
add_subdirectory(document)

# What other programs link.
add_library(engine INTERFACE)
add_library(gnomon::engine ALIAS engine)
target_link_libraries(engine INTERFACE gnomon_formats gnomon_render)
