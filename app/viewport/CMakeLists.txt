# What needs neither a window nor a device.
gnomon_library(gnomon_controls camera_controls.cpp frame_history.cpp interior.cpp notices.cpp projection.cpp sketch.cpp
    surface_drag.cpp view_history.cpp walking.cpp)
target_link_libraries(gnomon_controls PUBLIC gnomon_scene)

gnomon_library(gnomon_viewport background_audit.cpp canvas.cpp edited_kernels.cpp kernel_watch.cpp live_view.cpp prober.cpp render_thread.cpp
    light_choice.cpp profile_images.cpp profiler.cpp scene_rays.cpp tuner.cpp user_kernel_watch.cpp)
target_link_libraries(gnomon_viewport PUBLIC gnomon_controls gnomon_present gnomon_render)

set(shaders "${PROJECT_SOURCE_DIR}/shaders")
gnomon_embed(gnomon_viewport shader_files "${shaders}" "${shaders}/picture.vert" "${shaders}/picture.frag")
