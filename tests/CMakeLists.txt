find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Every test keeps its caches and settings inside the build folder.
set(GNOMON_TEST_HOME "${CMAKE_CURRENT_BINARY_DIR}/home")

# Optimising the tests themselves would cost more time than it saves.
set(GNOMON_TEST_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

# gnomon_test(NAME SOURCES ... LIBRARIES ...) makes a test program, and one CTest entry for each of its tests.
function(gnomon_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    gnomon_own(${name})
    target_compile_options(${name} PRIVATE ${GNOMON_TEST_OPTIONS})
    target_precompile_headers(${name} REUSE_FROM gnomon_test_main)
    target_link_libraries(${name} PRIVATE gnomon_test_main ${arg_LIBRARIES})
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
endfunction()

include(sanitized.cmake)

foreach(folder support layer scene formats compute bvh render document present window app bench fuzz project)
    add_subdirectory(${folder})
endforeach()
