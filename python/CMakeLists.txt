# The python3 that comes first on the PATH may lack the system's NumPy.
if(NOT SKBUILD AND NOT DEFINED Python_EXECUTABLE AND NOT IS_DIRECTORY "${PROJECT_BINARY_DIR}/conda" AND EXISTS /usr/bin/python3)
    set(Python_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python that the module is for")
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
set(GNOMON_PYTHON_PROGRAM "${Python_EXECUTABLE}" PARENT_SCOPE)
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 2.10 CONFIG REQUIRED)

Python_add_library(gnomon_python MODULE WITH_SOABI
    core/arrays.cpp core/casting.cpp core/module.cpp core/object_edits.cpp core/scene_builder.cpp core/tracer.cpp)
gnomon_own(gnomon_python)
target_link_libraries(gnomon_python PRIVATE gnomon_results pybind11::headers)
target_compile_definitions(gnomon_python PRIVATE "GNOMON_VERSION=\"${PROJECT_VERSION}\"")
# Another module in the same interpreter may have its own copy of stb.
target_link_options(gnomon_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set(package "${CMAKE_CURRENT_BINARY_DIR}/gnomon")
set_target_properties(gnomon_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "${package}"
    CXX_VISIBILITY_PRESET hidden INSTALL_RPATH_USE_LINK_PATH ON
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")

file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/gnomon" gnomon/*.py*  gnomon/py.typed)
foreach(file IN LISTS files)
    configure_file("gnomon/${file}" "${package}/${file}" COPYONLY)
endforeach()

if(SKBUILD)
    install(TARGETS gnomon_python gnomon_occt DESTINATION gnomon COMPONENT python)
endif()
