gnomon_library(gnomon_render
    benchmark.cpp blocker_counts.cpp crew.cpp denoiser.cpp device_lighting.cpp device_map.cpp device_scene.cpp emitters.cpp frame_setup.cpp
    legend.cpp live_picture.cpp open_image_denoise.cpp panorama_suns.cpp path_tracer.cpp probe.cpp probe_explanations.cpp
    ray_tracer.cpp regions.cpp renderer.cpp scene_tracer.cpp settings.cpp still.cpp strip.cpp sums.cpp sweep.cpp texel_pool.cpp trial_export.cpp tuning_store.cpp
    views.cpp)
target_link_libraries(gnomon_render PUBLIC gnomon_bvh PRIVATE TBB::tbb $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(OpenImageDenoise_FOUND)
    message(STATUS "Stills are denoised by Open Image Denoise ${OpenImageDenoise_VERSION}")
    target_link_libraries(gnomon_render PRIVATE OpenImageDenoise)
endif()
set_source_files_properties(open_image_denoise.cpp PROPERTIES
    COMPILE_DEFINITIONS GNOMON_HAS_OIDN=$<BOOL:${OpenImageDenoise_FOUND}>)
