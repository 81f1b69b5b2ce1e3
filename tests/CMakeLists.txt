find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Every test keeps its caches and settings inside the build folder.
set(GNOMON_TEST_HOME "${CMAKE_CURRENT_BINARY_DIR}/home")
if(WIN32 AND CMAKE_CROSSCOMPILING)
    string(PREPEND GNOMON_TEST_HOME Z:) # Wine's drive for the host's files
endif()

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
    gnomon_program(${name})
    if(gnomon_sanitized IN_LIST arg_LIBRARIES)
        set(arg_QUICK "*")
    endif()
    set(options DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
    gtest_discover_tests(${name} TEST_FILTER "*-${arg_QUICK}" ${options})
    if(arg_QUICK)
        gtest_discover_tests(${name} TEST_FILTER "${arg_QUICK}" ${options} LABELS quick)
    endif()
endfunction()

set(folders support scene formats compute bvh render audit user_kernel study document)
if(WIN32)
    # tests/windows/run says what these builds leave out.
    add_library(gnomon_sanitized INTERFACE)
    target_link_libraries(gnomon_sanitized INTERFACE gnomon_controls gnomon_document gnomon_study_files gnomon_host_tree
        gnomon_planner)
    list(APPEND folders windows)
else()
    include(sanitized.cmake)
    list(APPEND folders layer present window app bench fuzz project)
endif()
foreach(folder IN LISTS folders)
    add_subdirectory(${folder})
endforeach()
if(GNOMON_PYTHON)
    add_subdirectory(python)
endif()
