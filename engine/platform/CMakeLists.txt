# Everything that differs by operating system. Each header has one implementation for each system.
if(WIN32)
    set(sources windows_desktop.cpp windows_files.cpp windows_machine.cpp windows_process.cpp windows_worker.cpp)
elseif(APPLE)
    set(sources posix.cpp posix_user.cpp posix_worker.cpp macos.cpp)
else()
    set(sources posix.cpp posix_user.cpp posix_worker.cpp linux.cpp linux_sandbox.cpp)
endif()
add_library(gnomon_platform STATIC worker.cpp ${sources})
gnomon_own(gnomon_platform)
target_link_libraries(gnomon_platform PUBLIC OpenCL::OpenCL PRIVATE ${CMAKE_DL_LIBS}
    "$<$<PLATFORM_ID:Windows>:opengl32>" "$<$<PLATFORM_ID:Darwin>:-framework OpenGL>")
if(MSVC)
    # OpenCL.dll comes with a graphics driver. Without it the program must still start, to say so.
    target_link_options(gnomon_platform INTERFACE /DELAYLOAD:OpenCL.dll)
    target_link_libraries(gnomon_platform PRIVATE delayimp)
elseif(MINGW)
    target_sources(gnomon_platform PRIVATE windows_mingw.cpp)
    target_link_options(gnomon_platform INTERFACE LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
endif()

# Only the program draws text.
if(GNOMON_PROGRAM)
    add_library(gnomon_fonts STATIC $<IF:$<PLATFORM_ID:Windows>,windows_fonts.cpp,posix_fonts.cpp>)
    gnomon_own(gnomon_fonts)
    if(NOT WIN32)
        find_package(Fontconfig REQUIRED)
    endif()
    target_link_libraries(gnomon_fonts PRIVATE gnomon_platform $<TARGET_NAME_IF_EXISTS:Fontconfig::Fontconfig>)
endif()

if(WIN32 AND NOT MSVC)
    enable_language(RC)
endif()

# Gives a Windows program its manifest, and the 8 MB of stack that it has on Linux.
function(gnomon_program program)
    if(MSVC)
        target_sources(${program} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows.manifest")
        target_link_options(${program} PRIVATE /STACK:8388608)
    elseif(WIN32)
        target_sources(${program} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows_manifest.rc")
        target_link_options(${program} PRIVATE LINKER:--stack,8388608)
    endif()
endfunction()

# Gives it an icon too, and the request for a laptop's discrete GPU, for which only the program's own exports count.
function(gnomon_program_with_window program)
    gnomon_program(${program})
    if(WIN32)
        target_sources(${program} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows_gpu.cpp"
                                          "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows_icon.rc")
    endif()
endfunction()
