cmake_minimum_required(VERSION 3.22)
project(look_down LANGUAGES C CXX)

find_package(gnomon 0.1 REQUIRED)

add_executable(look_down look_down.cpp)
target_link_libraries(look_down PRIVATE gnomon::engine)
