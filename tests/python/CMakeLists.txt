foreach(name casting faulty_kernels manual pictures surfaces)
    add_test(NAME Python.${name} COMMAND "${GNOMON_PYTHON_PROGRAM}" -B -m pytest -q -p no:cacheprovider
        "${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py")
    set_tests_properties(Python.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
        "PYTHONPATH=${PROJECT_BINARY_DIR}/python;GNOMON_PROGRAM=$<TARGET_FILE:gnomon>;XDG_CACHE_HOME=${GNOMON_TEST_HOME}/cache;XDG_CONFIG_HOME=${GNOMON_TEST_HOME}/config;GNOMON_KERNEL_WARNINGS=1")
endforeach()
