gnomon_library(gnomon_render
    settings.cpp
    device/coherence.cpp device/device_deformer.cpp device/device_lighting.cpp device/device_map.cpp device/device_scene.cpp
    device/emitters.cpp device/exhaustive_batches.cpp device/frame_setup.cpp device/light_tree.cpp device/map_sources.cpp
    device/panorama_suns.cpp device/pass.cpp device/passes.cpp device/physical_sky.cpp device/render_device.cpp
    device/texel_pool.cpp device/traversal_chooser.cpp device/traversal_planner.cpp
    film/bands.cpp film/blocker_counts.cpp film/denoiser.cpp film/legend.cpp film/open_image_denoise.cpp
    film/plan_marks.cpp film/regions.cpp film/summarizer.cpp film/summary.cpp film/sums.cpp film/target.cpp
    integrators/direct_integrator.cpp integrators/kernel_integrator.cpp integrators/path_integrator.cpp integrators/renderer.cpp
    integrators/shadow_catcher.cpp integrators/stated_launch.cpp integrators/tile_buffers.cpp integrators/user_programs.cpp
    audit/audit.cpp audit/caster.cpp audit/doubled_faces.cpp audit/enclosed_lights.cpp audit/finding.cpp
    audit/flipped_faces.cpp audit/gaps.cpp
    audit/illumination.cpp audit/overlaps.cpp audit/slits.cpp audit/smoothed_edges.cpp audit/stray_blockers.cpp
    audit/surfaces.cpp audit/suspect.cpp audit/tracer.cpp audit/viewpoints.cpp
    inspect/kernel_probe.cpp inspect/probe.cpp inspect/probe_explanations.cpp
    profile/device_clock.cpp profile/instrumented_source.cpp profile/launch_profile.cpp profile/profiler.cpp profile/reasons.cpp
    study/counted_faces.cpp study/sensor_start.cpp study/sun_path.cpp study/sun_study.cpp study/survey.cpp
    study/thin_parts.cpp study/winding.cpp
    tuning/baseline_race.cpp tuning/finals.cpp tuning/frame_timer.cpp tuning/picture_difference.cpp tuning/race.cpp
    tuning/race_result.cpp tuning/statistics.cpp tuning/sweep.cpp tuning/trial.cpp tuning/trial_export.cpp
    tuning/trial_order.cpp tuning/tuning_store.cpp
    session/benchmark.cpp session/device_scheduler.cpp session/exposure_meter.cpp session/live_picture.cpp
    session/ray_stream.cpp session/ray_tracer.cpp session/relay_display.cpp session/render_session.cpp session/still.cpp
    session/still_tile.cpp
    check/check.cpp check/data_flow.cpp check/edited_lines.cpp check/explainer.cpp check/frame_check.cpp
    check/instruments.cpp check/kernel_simulation.cpp check/kernel_trials.cpp check/macro_expansion.cpp
    check/oclgrind_log.cpp check/outline.cpp check/own_kernel_check.cpp check/root_causes.cpp check/sessions.cpp check/stand_in.cpp)
target_link_libraries(gnomon_render PUBLIC gnomon_bvh gnomon_settings PRIVATE TBB::tbb meshoptimizer::meshoptimizer $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(OpenImageDenoise_FOUND)
    message(STATUS "Stills are denoised by Open Image Denoise ${OpenImageDenoise_VERSION}")
    target_link_libraries(gnomon_render PRIVATE OpenImageDenoise)
endif()
target_compile_definitions(gnomon_render PRIVATE GNOMON_HAS_OIDN=$<BOOL:${OpenImageDenoise_FOUND}>)
