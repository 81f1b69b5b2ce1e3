# Everything that differs by operating system. Each header has one implementation for each system.
if(WIN32)
    set(sources windows.cpp windows_worker.cpp)
elseif(APPLE)
    set(sources posix.cpp posix_worker.cpp macos.cpp)
else()
    set(sources posix.cpp posix_worker.cpp linux.cpp linux_sandbox.cpp)
endif()
add_library(gnomon_platform STATIC worker.cpp ${sources})
gnomon_own(gnomon_platform)
target_link_libraries(gnomon_platform PUBLIC OpenCL::OpenCL PRIVATE ${CMAKE_DL_LIBS}
    "$<$<PLATFORM_ID:Windows>:opengl32;comdlg32>"    "$<$<PLATFORM_ID:Darwin>:-framework OpenGL>")

# Makes a program's arguments, variables and narrow paths UTF-8 on Windows, as they are elsewhere.
function(gnomon_use_utf8 program)
    if(MSVC)
        target_sources(${program} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.manifest")
    elseif(WIN32)
        target_sources(${program} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.rc")
    endif()
endfunction()

# Asks for a laptop's discrete GPU on Windows, where only the program's own exports count.
function(gnomon_prefer_discrete_gpu program)
    if(WIN32)
        target_sources(${program} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows_gpu.cpp")
    endif()
endfunction()

if(WIN32 AND NOT MSVC)
    enable_language(RC)
endif()
