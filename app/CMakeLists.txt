add_subdirectory(present)
add_subdirectory(window)
