add_executable(fuzz fuzz.cpp mutator.cpp seeds.cpp)
gnomon_own(fuzz)
target_precompile_headers(fuzz REUSE_FROM gnomon_support)
target_link_libraries(fuzz PRIVATE gnomon_sanitized gnomon_made_up_weather gnomon_mesh_files)

foreach(parser obj mtl ply stl gltf toml npy off 3mf ifc csv epw)
    # IFC cases are by far the slowest, as they run Open CASCADE.
    add_test(NAME Fuzz.${parser} COMMAND fuzz ${parser} $<IF:$<STREQUAL:${parser},ifc>,120,400>)
    set_tests_properties(Fuzz.${parser} PROPERTIES TIMEOUT 600)
endforeach()
