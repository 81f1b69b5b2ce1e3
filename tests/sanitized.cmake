# gnomon_sanitized is all of our code that needs neither a device nor a window, compiled again under ASan and UBSan.
# Its objects go into a program before any library's, and so take their place.
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_LINK_OPTIONS ${sanitizers})
check_cxx_source_compiles("int main() {}" GNOMON_HAS_SANITIZERS)
unset(CMAKE_REQUIRED_LINK_OPTIONS)
if(NOT GNOMON_HAS_SANITIZERS)
    message(WARNING "The compiler's sanitizer libraries are missing, so the host's tests run without them.")
    set(sanitizers "")
endif()

add_library(gnomon_sanitized OBJECT)
foreach(library gnomon_support gnomon_user_kernel gnomon_scene gnomon_study gnomon_settings gnomon_formats gnomon_study_files
        gnomon_planner gnomon_host_tree gnomon_document gnomon_controls)
    get_target_property(folder ${library} SOURCE_DIR)
    get_target_property(sources ${library} SOURCES)
    list(TRANSFORM sources PREPEND "${folder}/")
    target_sources(gnomon_sanitized PRIVATE ${sources})
    target_compile_definitions(gnomon_sanitized PRIVATE $<TARGET_PROPERTY:${library},COMPILE_DEFINITIONS>)
    target_include_directories(gnomon_sanitized SYSTEM PRIVATE $<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>)
    target_link_libraries(gnomon_sanitized INTERFACE ${library})
endforeach()
gnomon_own(gnomon_sanitized)
# Unoptimised, since that is quickest to build.
target_compile_options(gnomon_sanitized PRIVATE ${sanitizers} -O0 -g1)
target_compile_definitions(gnomon_sanitized PRIVATE _GLIBCXX_ASSERTIONS)
target_precompile_headers(gnomon_sanitized PRIVATE ${GNOMON_COMMON_HEADERS})
# ASan calls dlopen from its own library, and only the older kind of run path is inherited.
target_link_options(gnomon_sanitized INTERFACE ${sanitizers} $<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)
