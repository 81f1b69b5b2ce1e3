gnomon_library(gnomon_document
    document.cpp edit.cpp editor.cpp history.cpp layers.cpp list_matching.cpp merge.cpp recovery_file.cpp renumbering.cpp)
target_link_libraries(gnomon_document PUBLIC gnomon_formats PRIVATE nlohmann_json::nlohmann_json)
