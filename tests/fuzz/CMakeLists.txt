# Our parsers are compiled again with sanitizers, unoptimised since that is quickest. What they lean on, and what parses
# nothing, is linked from gnomon_formats as it is.
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_LINK_OPTIONS ${sanitizers})
check_cxx_source_compiles("int main() {}" GNOMON_HAS_SANITIZERS)
if(NOT GNOMON_HAS_SANITIZERS)
    message(WARNING "The compiler's sanitizer libraries are missing, so the parsers are fuzzed without them.")
    set(sanitizers "")
endif()

get_target_property(parsers gnomon_formats SOURCES)
list(FILTER parsers INCLUDE REGEX "^(finish/|gltf/|obj/|ply/|text/|toml/|colors|model|npy|polygons|ray_files|stl)")
list(FILTER parsers EXCLUDE REGEX "save|writ")
list(TRANSFORM parsers PREPEND "${PROJECT_SOURCE_DIR}/engine/formats/")

add_executable(fuzz fuzz.cpp mutator.cpp seeds.cpp ${parsers})
gnomon_own(fuzz)
target_compile_options(fuzz PRIVATE ${sanitizers} -O0 -g1)
target_compile_definitions(fuzz PRIVATE _GLIBCXX_ASSERTIONS
    $<TARGET_PROPERTY:gnomon_formats,COMPILE_DEFINITIONS>)
target_include_directories(fuzz SYSTEM PRIVATE $<TARGET_PROPERTY:gnomon_formats,INCLUDE_DIRECTORIES>)
target_precompile_headers(fuzz PRIVATE ${GNOMON_COMMON_HEADERS})
target_link_options(fuzz PRIVATE ${sanitizers})
target_link_libraries(fuzz PRIVATE gnomon_formats gnomon_mesh_files)

foreach(parser obj mtl ply stl gltf toml npy)
    add_test(NAME Fuzz.${parser} COMMAND fuzz ${parser} 400 1)
    set_tests_properties(Fuzz.${parser} PROPERTIES TIMEOUT 600)
endforeach()
