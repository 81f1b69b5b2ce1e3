gnomon_library(gnomon_support files.cpp text.cpp user_folders.cpp)
target_link_libraries(gnomon_support PUBLIC fmt::fmt)
