gnomon_library(gnomon_render
    device_scene.cpp frame_setup.cpp live_picture.cpp renderer.cpp scene_tracer.cpp settings.cpp still.cpp texel_pool.cpp
    benchmark.cpp legend.cpp probe.cpp regions.cpp sweep.cpp trial_export.cpp tuning_store.cpp views.cpp)
target_link_libraries(gnomon_render PUBLIC gnomon_bvh PRIVATE TBB::tbb nlohmann_json::nlohmann_json)
