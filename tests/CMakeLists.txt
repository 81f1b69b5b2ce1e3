find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Every test keeps its caches and settings inside the build folder.
set(GNOMON_TEST_HOME "${CMAKE_CURRENT_BINARY_DIR}/home")

# Optimising the tests themselves would cost more time than it saves.
set(GNOMON_TEST_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

# gnomon_test(NAME [QUICK FILTER] SOURCES ... LIBRARIES ...) makes a test program, and one CTest entry for each of its
# tests. `tests/run --quick` takes those that GoogleTest's filter names, and all that run under the sanitisers.
function(gnomon_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "QUICK" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    gnomon_own(${name})
    target_compile_options(${name} PRIVATE ${GNOMON_TEST_OPTIONS})
    target_precompile_headers(${name} REUSE_FROM gnomon_test_main)
    target_link_libraries(${name} PRIVATE gnomon_test_main ${arg_LIBRARIES})
    if(gnomon_sanitized IN_LIST arg_LIBRARIES)
        set(arg_QUICK "*")
    endif()
    set(options DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
    gtest_discover_tests(${name} TEST_FILTER "*-${arg_QUICK}" ${options})
    if(arg_QUICK)
        gtest_discover_tests(${name} TEST_FILTER "${arg_QUICK}" ${options} LABELS quick)
    endif()
endfunction()

include(sanitized.cmake)

foreach(folder support layer scene formats compute bvh render audit user_kernel study document present window app bench fuzz project)
    add_subdirectory(${folder})
endforeach()
if(GNOMON_PYTHON)
    add_subdirectory(python)
endif()
