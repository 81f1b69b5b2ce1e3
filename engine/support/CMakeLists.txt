gnomon_library(gnomon_support console.cpp encoding.cpp files.cpp nearest_word.cpp text.cpp user_folders.cpp)
target_link_libraries(gnomon_support PUBLIC gnomon_platform fmt::fmt glm::glm)
target_include_directories(gnomon_support SYSTEM PRIVATE "${UTFCPP_INCLUDE_DIR}")
