find_package(Freetype REQUIRED)
pkg_check_modules(raqm REQUIRED IMPORTED_TARGET raqm)
# The -pthread of its dependencies defines a macro, which would rule out the precompiled headers.
set_property(TARGET PkgConfig::raqm PROPERTY INTERFACE_COMPILE_OPTIONS "")

gnomon_library(gnomon_picture annotations.cpp font_set.cpp lettering.cpp marks.cpp painter.cpp picture_file.cpp)
target_link_libraries(gnomon_picture PUBLIC gnomon_formats gnomon_render PRIVATE gnomon_fonts PkgConfig::raqm Freetype::Freetype)

set(font_folders ${CMAKE_PREFIX_PATH} $ENV{CMAKE_PREFIX_PATH} /usr/share/fonts /usr/local/share/fonts /Library/Fonts ~/Library/Fonts ~/.local/share/fonts)
set(font_subfolders opentype/inter inter rsms-inter-fonts truetype/dejavu dejavu dejavu-sans-fonts TTF fonts)
find_file(GNOMON_REGULAR_FONT NAMES Inter-Regular.otf Inter-Regular.ttf DejaVuSans.ttf
          PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders} NO_CMAKE_FIND_ROOT_PATH DOC "The window's font")
find_file(GNOMON_BOLD_FONT NAMES Inter-SemiBold.otf Inter-SemiBold.ttf DejaVuSans-Bold.ttf
          PATHS ${font_folders} PATH_SUFFIXES ${font_subfolders} NO_CMAKE_FIND_ROOT_PATH DOC "The window's font for headings")
if(NOT GNOMON_REGULAR_FONT OR NOT GNOMON_BOLD_FONT)
    message(FATAL_ERROR "No font was found for the window. Install fonts-inter or fonts-dejavu-core, or pass "
                        "-DGNOMON_REGULAR_FONT=<file> and -DGNOMON_BOLD_FONT=<file>.")
endif()
set(fonts "${CMAKE_CURRENT_BINARY_DIR}/fonts")
configure_file("${GNOMON_REGULAR_FONT}" "${fonts}/regular" COPYONLY)
configure_file("${GNOMON_BOLD_FONT}" "${fonts}/bold" COPYONLY)
gnomon_embed(gnomon_picture font_files "${fonts}" "${fonts}/regular" "${fonts}/bold")
