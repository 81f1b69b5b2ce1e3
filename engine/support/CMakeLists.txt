gnomon_library(gnomon_support console.cpp files.cpp nearest_word.cpp text.cpp user_folders.cpp)
target_link_libraries(gnomon_support PUBLIC gnomon_platform fmt::fmt glm::glm)
