gnomon_library(gnomon_document document.cpp edit.cpp editor.cpp history.cpp stored.cpp)
target_link_libraries(gnomon_document PUBLIC gnomon_formats)
