#pragma once

#include "engine/compute/kernel_library.h"

namespace gnomon {

enum class PassKind : uint8_t {
    plain,        ///< takes only its own arguments
    reads_scene,  ///< takes SCENE_PARAMETERS first
    traverses,    ///< takes SCENE_PARAMETERS and TREE_PARAMETERS first
};

/// A kernel whose launches the user can tune.
struct Pass {
    KernelName kernel;
    PassKind kind;
    bool per_pixel;  ///< or else it works through a list
    std::string_view help;
    bool is_queue = false;  ///< its list is a stage of a frame, so it takes the area of the frame's work-group

    std::string_view name() const { return kernel.function; }
};

namespace pass {

inline constexpr Pass primary{
    {"trace_primary.cl", "trace_primary"}, PassKind::traverses, true, "Finds what each pixel sees."};
inline constexpr Pass shadows{{"trace_shadows.cl", "trace_shadows"},
                              PassKind::traverses,
                              true,
                              "Casts a ray from each pixel's surface to each light that it faces."};
inline constexpr Pass shade{{"shade.cl", "shade"},
                            PassKind::reads_scene,
                            true,
                            "Reads materials and textures, and adds the sample to the film."};
inline constexpr Pass trace_and_shade{
    {"trace_and_shade.cl", "trace_and_shade"},
    PassKind::traverses,
    true,
    "Traces and shades each pixel in one go, through glass or under a sky that casts shadows."};
inline constexpr Pass shares{
    {"trace_shares.cl", "trace_shares"},
    PassKind::traverses,
    true,
    "Finds how much of a light, of a study's suns or of the sky reaches each pixel's surface."};
inline constexpr Pass sensors{{"trace_sensors.cl", "trace_sensors"},
                              PassKind::traverses,
                              false,
                              "Adds up the sun and sky that each sensor of a study sees."};
inline constexpr Pass catch_shadows{{"catch_shadows.cl", "catch_shadows"},
                                    PassKind::traverses,
                                    true,
                                    "Finds the shadow on the floor, or on the ground of a clear picture."};
inline constexpr Pass outline_section{
    {"outline_section.cl", "outline_section"}, PassKind::traverses, true, "Finds where the section cuts a surface."};
inline constexpr Pass trace_blockers{{"trace_blockers.cl", "trace_blockers"},
                                     PassKind::traverses,
                                     false,
                                     "Follows a list of shadow rays through glass, to what stops them."};
inline constexpr Pass develop{{"develop.cl", "develop"},
                              PassKind::plain,
                              true,
                              "Applies exposure and tone mapping, and writes the picture that is shown."};
inline constexpr Pass inspect{
    {"inspect.cl", "inspect"}, PassKind::reads_scene, true, "Adds the value of a debugging view to the film."};
inline constexpr Pass exhaustive{
    {"trace_exhaustively.cl", "trace_exhaustively"},
    PassKind::reads_scene,
    true,
    "Tests each ray against every primitive. Its groups have a third side, along the primitives, as long as fits."};
inline constexpr Pass primary_list{
    {"ray_lists.cl", "list_primary_rays"}, PassKind::plain, true, "Writes each pixel's ray to a list."};
inline constexpr Pass shadow_list{{"ray_lists.cl", "list_shadow_rays"},
                                  PassKind::reads_scene,
                                  true,
                                  "Writes each pixel's ray toward one light to a list."};
inline constexpr Pass blockers{
    {"ray_lists.cl", "note_blockers"}, PassKind::plain, true, "Marks the pixels whose listed ray was blocked."};
inline constexpr Pass probe_list{{"ray_lists.cl", "list_probe_rays"},
                                 PassKind::reads_scene,
                                 true,
                                 "Writes one pixel's rays toward every light to a list."};
inline constexpr Pass logs{
    {"log_traversal.cl", "log_traversal"}, PassKind::traverses, false, "Traces a few rays, and notes where they went."};
inline constexpr Pass rays{{"trace_rays.cl", "trace_rays"}, PassKind::traverses, false, "Traces a list of rays."};

inline constexpr Pass start_paths{
    {"paths.cl", "start_paths"}, PassKind::plain, true, "Queues each pixel's ray through the lens."};
inline constexpr Pass trace_from_eye{
    {"path_rays.cl", "trace_from_eye"}, PassKind::traverses, false, "Finds the first surface of each path.", true};
inline constexpr Pass extend_paths{
    {"path_rays.cl", "extend_paths"}, PassKind::traverses, false, "Finds the next surface of each path.", true};
inline constexpr Pass scatter_paths{{"scatter_paths.cl", "scatter_paths"},
                                    PassKind::reads_scene,
                                    false,
                                    "Reads the material there, and queues a shadow ray and the next ray.",
                                    true};
inline constexpr Pass connect_paths{
    {"path_rays.cl", "connect_paths"}, PassKind::traverses, false, "Traces the paths' shadow rays.", true};
inline constexpr Pass connect_through_glass{
    {"connect_through_glass.cl", "connect_through_glass"},
    PassKind::traverses,
    false,
    "Traces the paths' shadow rays, and tints them by the glass that they cross.",
    true};
inline constexpr Pass gather_light{
    {"paths.cl", "gather_light"}, PassKind::plain, false, "Adds the light of the shadow rays that got through.", true};
inline constexpr Pass finish_paths{
    {"paths.cl", "finish_paths"}, PassKind::plain, true, "Adds each path's light to the film."};
inline constexpr Pass aovs{{"note_guides.cl", "note_guides"},
                           PassKind::reads_scene,
                           true,
                           "Adds albedo, normal and depth to the film, for the denoiser."};
inline constexpr Pass reproject{
    {"denoise.cl", "reproject"}, PassKind::plain, true, "Mixes in the light that the last picture had at each place."};
inline constexpr Pass gauge_noise{
    {"denoise.cl", "gauge_noise"}, PassKind::plain, true, "Estimates each pixel's variance."};
inline constexpr Pass smooth_light{{"denoise.cl", "smooth_light"},
                                   PassKind::plain,
                                   true,
                                   "Mixes the light of neighbours that see the same surface, five times over."};

}  // namespace pass
}  // namespace gnomon
