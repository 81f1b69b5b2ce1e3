add_library(gnomon_viewer STATIC
    actions.cpp auditor.cpp copy_command.cpp dispatcher.cpp glide.cpp kernel_files.cpp kernel_messages.cpp
    light_chooser.cpp loader.cpp navigator.cpp opening.cpp player.cpp recovery.cpp
    render_job.cpp saving.cpp saving_pictures.cpp screen_check.cpp state_file.cpp studying.cpp viewer.cpp
    walk.cpp)
target_link_libraries(gnomon_viewer PUBLIC gnomon_desktop gnomon_ui PRIVATE gnomon_formats)
gnomon_own_lightly_optimized(gnomon_viewer)
