foreach(folder platform support user_kernel scene study settings formats study/files document compute bvh render options results)
    add_subdirectory(${folder})
endforeach()

# What other programs link.
add_library(engine INTERFACE)
add_library(gnomon::engine ALIAS engine)
target_link_libraries(engine INTERFACE gnomon_formats gnomon_render)
