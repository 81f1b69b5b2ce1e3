# gnomon_embed(TARGET FUNCTION BASE FILE...) compiles files into TARGET. Code reaches them by declaring
#     namespace gnomon { std::span<const EmbeddedFile> FUNCTION(); }
# Each file is named by its path from BASE.
if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(gnomon_embed target function base)
        set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
        list(JOIN ARGN "$<SEMICOLON>" files)
        add_custom_command(
            OUTPUT "${output}"
            COMMAND ${CMAKE_COMMAND} "-DOUTPUT=${output}" "-DFUNCTION=${function}" "-DBASE=${base}" "-DFILES=${files}"
                    -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            COMMENT "Embedding ${function}"
            VERBATIM)
        target_sources(${target} PRIVATE "${output}")
    endfunction()
    return()
endif()

# The bytes are written as arrays, since MSVC limits the length of a string literal.
set(arrays "")
set(rows "")
foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name "${BASE}" "${path}")
    file(SIZE "${path}" size)
    file(READ "${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(REPLACE "'\\x0a'," "'\\x0a',\n" bytes "${bytes}")
    string(MAKE_C_IDENTIFIER "${FUNCTION}_${name}" array)
    string(APPEND arrays "constexpr char ${array}[] = {${bytes}0};\n")
    string(APPEND rows "        {\"${name}\", {${array}, ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}"
     "#include \"engine/support/embedded.h\"\n\nnamespace gnomon {\n${arrays}"
     "std::span<const EmbeddedFile> ${FUNCTION}() {\n"
     "    static constexpr EmbeddedFile files[] = {\n${rows}    };\n    return files;\n}\n}\n")
