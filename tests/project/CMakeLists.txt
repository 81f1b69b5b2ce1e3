gnomon_test(design_tests QUICK "*" SOURCES includes_test.cpp)
target_compile_definitions(design_tests PRIVATE "GNOMON_SOURCES=\"${PROJECT_SOURCE_DIR}\"")

add_test(NAME Install.GivesAProgramAPackageAndALibrary
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/install" "${PROJECT_BINARY_DIR}" "${CMAKE_CXX_COMPILER}")
set_tests_properties(Install.GivesAProgramAPackageAndALibrary PROPERTIES TIMEOUT 600
    ENVIRONMENT "XDG_CACHE_HOME=${GNOMON_TEST_HOME}/cache;XDG_CONFIG_HOME=${GNOMON_TEST_HOME}/config")

# Built here too, so that it is compiled and linted like the rest.
add_executable(look_down "${PROJECT_SOURCE_DIR}/docs/example/look_down.cpp")
gnomon_own(look_down)
target_link_libraries(look_down PRIVATE gnomon::engine)
