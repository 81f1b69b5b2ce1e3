# cmake --install, and the two Debian packages that cpack makes of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS gnomon COMPONENT program)
set(module_folder ${CMAKE_INSTALL_LIBDIR}/gnomon)
install(TARGETS gnomon_occt DESTINATION ${module_folder} COMPONENT program)
file(RELATIVE_PATH to_modules "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/gnomon")
set_target_properties(gnomon PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_modules}")
target_link_options(engine INTERFACE
    "$<INSTALL_INTERFACE:$<$<NOT:$<PLATFORM_ID:Windows>>:LINKER:-rpath,$<INSTALL_PREFIX>/${module_folder}>>")
install(FILES assets/gnomon.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES assets/gnomon.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY assets docs DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN "gnomon.*" EXCLUDE)

# The program writes its own man page and completions, so they cannot fall behind its options.
function(gnomon_install_manual format name destination)
    set(file "${PROJECT_BINARY_DIR}/manual/${name}")
    install(CODE "
        file(MAKE_DIRECTORY [[${PROJECT_BINARY_DIR}/manual]])
        execute_process(COMMAND [[$<TARGET_FILE:gnomon>]] manual --format ${format} OUTPUT_FILE [[${file}]]
            COMMAND_ERROR_IS_FATAL ANY)" COMPONENT program)
    install(FILES "${file}" DESTINATION ${destination} COMPONENT program)
endfunction()
gnomon_install_manual(man gnomon.1 ${CMAKE_INSTALL_MANDIR}/man1)
gnomon_install_manual(bash gnomon ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
gnomon_install_manual(zsh _gnomon ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

# These are the public headers. A program written against them keeps working, so the list is kept short.
set(include_root ${CMAKE_INSTALL_INCLUDEDIR}/gnomon)
foreach(header
        engine/compute/errors.h
        engine/formats/environment_file.h engine/formats/load.h engine/formats/progress.h engine/formats/save.h
        engine/render/ray_tracer.h engine/render/settings.h engine/render/views.h
        engine/scene/camera.h engine/scene/light.h engine/scene/material.h engine/scene/math.h
        engine/scene/presentation.h engine/scene/scene.h engine/scene/sun.h engine/scene/time_zones.h
        engine/scene/transport.h engine/settings/settings.h engine/settings/view.h
        engine/study/study.h engine/support/error.h engine/support/size.h
        kernels/shared.h kernels/view_types.h)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION ${include_root}/${folder} COMPONENT library)
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gnomon)
install(TARGETS engine gnomon_bvh gnomon_compute gnomon_formats gnomon_host_tree gnomon_planner gnomon_platform gnomon_render gnomon_scene gnomon_settings gnomon_stb
    gnomon_study gnomon_support gnomon_user_kernel gnomon_zone_points
    EXPORT gnomon-targets ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT library INCLUDES DESTINATION ${include_root})
install(EXPORT gnomon-targets NAMESPACE gnomon:: DESTINATION ${package_folder} COMPONENT library)
configure_file(cmake/gnomon-config.cmake.in gnomon-config.cmake @ONLY)
write_basic_package_version_file(gnomon-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/engine_libraries.cmake "${PROJECT_BINARY_DIR}/gnomon-config.cmake"
    "${PROJECT_BINARY_DIR}/gnomon-config-version.cmake" DESTINATION ${package_folder} COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Gnomon developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME gnomon)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Fly through 3D models, tune kernel launches, and learn why a pixel is in shadow.")
# These are loaded at run time, so the linker's list lacks them.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd, libgl1, tzdata")
string(JOIN ", " CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS libgl1-mesa-dri libvulkan1 fonts-droid-fallback xclip wl-clipboard
    libdecor-0-plugin-1-cairo oclgrind)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS ffmpeg)
# The engine loads the module that comes with the program.
set(CPACK_DEBIAN_ENABLE_COMPONENT_DEPENDS ON)
set(CPACK_COMPONENT_LIBRARY_DEPENDS program)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libgnomon-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The engine as static libraries, with its headers and its CMake package.")
string(JOIN ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS libabsl-dev libassimp-dev libdraco-dev libfmt-dev libglm-dev
    libjpeg-dev libmeshoptimizer-dev libopenexr-dev libpugixml-dev libstb-dev libtbb-dev libtiff-dev libtomlplusplus-dev
    libwebp-dev libzip-dev ocl-icd-opencl-dev pkg-config zlib1g-dev "pocl-opencl-icd | opencl-icd")
include(CPack)
