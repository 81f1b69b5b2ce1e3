#include "engine/render/device/passes.h"

namespace gnomon::pass {
namespace {

/// A square tile keeps a work-group's rays coherent.
constexpr Size traversal_tile{8, 8};
constexpr Size traversal_row{128, 1};
constexpr Size shading_tile{16, 8};
/// A pass that only streams through memory is fastest with long rows.
constexpr Size streaming_tile{64, 4};

}  // namespace

// Direct lighting and the debugging views.

const Pass& primary = add_pass({
    .kernel = {"trace_primary.cl", "trace_primary"},
    .help = "Finds what each pixel sees.",
    .kind = PassKind::traverses,
    .default_group = traversal_tile,
    .rays = RayKind::camera,
    .traversals = {TraversalMethod::culling, TraversalMethod::beam, TraversalMethod::stealing},
    .writes = {Resource::hits},
});

const Pass& shadows = add_pass({
    .kernel = {"trace_shadows.cl", "trace_shadows"},
    .help = "Casts a ray from each pixel's surface to each light that it faces.",
    .kind = PassKind::traverses,
    .default_group = traversal_tile,
    .rays = RayKind::any_hit,
    .traversals = {TraversalMethod::beam, TraversalMethod::stealing},
    .reads = {Resource::hits},
    .writes = {Resource::visibility},
});

const Pass& shade = add_pass({
    .kernel = {"shade.cl", "shade"},
    .help = "Reads materials and textures, and adds the sample to the film.",
    .kind = PassKind::reads_scene,
    .default_group = shading_tile,
    .takes_packets = true,
    .reads = {Resource::hits, Resource::visibility},
    .writes = {Resource::film, Resource::aovs},
});

const Pass& trace_and_shade = add_pass({
    .kernel = {"trace_and_shade.cl", "trace_and_shade"},
    .help = "Traces and shades each pixel in one go, through glass or under a sky that casts shadows.",
    .kind = PassKind::traverses,
    .default_group = traversal_tile,
    .rays = RayKind::mixed,
    .traversals = {TraversalMethod::culling},
    .reads = {Resource::hits},
    .writes = {Resource::film, Resource::aovs},
});

const Pass& transmittance = add_pass({
    .kernel = {"trace_shares.cl", "trace_shares"},
    .help = "Finds how much of a light, of a study's suns or of the sky reaches each pixel's surface.",
    .kind = PassKind::traverses,
    .default_group = traversal_tile,
    .rays = RayKind::any_hit,
    .reads = {Resource::hits},
    .writes = {Resource::transmittance},
});

const Pass& inspect = add_pass({
    .kernel = {"inspect.cl", "inspect"},
    .help = "Adds the value of a debugging view to the film.",
    .kind = PassKind::reads_scene,
    .default_group = shading_tile,
    .reads = {Resource::hits, Resource::visibility, Resource::blockers, Resource::step_counts, Resource::transmittance,
              Resource::reference_hits, Resource::reference_visibility},
    .writes = {Resource::film},
});

// Lists of rays, for the exhaustive tracer, the views, the probe and studies.

const Pass& list_primary_rays = add_pass({
    .kernel = {"ray_lists.cl", "list_primary_rays"},
    .help = "Writes each pixel's ray to a list.",
    .scene_macros = SceneMacros::all,
    .default_group = streaming_tile,
    .writes = {Resource::rays},
});

const Pass& list_shadow_rays = add_pass({
    .kernel = {"ray_lists.cl", "list_shadow_rays"},
    .help = "Writes each pixel's ray toward one light to a list.",
    .kind = PassKind::reads_scene,
    .default_group = shading_tile,
    .reads = {Resource::hits},
    .writes = {Resource::rays, Resource::visibility},
});

const Pass& list_probe_rays = add_pass({
    .kernel = {"ray_lists.cl", "list_probe_rays"},
    .help = "Writes one pixel's rays toward every light to a list.",
    .kind = PassKind::reads_scene,
    .default_group = shading_tile,
    .reads = {Resource::hits},
    .writes = {Resource::rays, Resource::probe_records},
});

const Pass& rays = add_pass({
    .kernel = {"trace_rays.cl", "trace_rays"},
    .help = "Traces a list of rays.",
    .kind = PassKind::traverses,
    .domain = Domain::list,
    .default_group = traversal_row,
    .rays = RayKind::mixed,
    .traversals = {TraversalMethod::culling, TraversalMethod::interleaving, TraversalMethod::refilling,
                   TraversalMethod::beam, TraversalMethod::stealing},
    // A frame's passes take one, because there alpha cut-outs make the slowest sub-group slower still.
    .beam_rays_per_item = 2,
    .reads = {Resource::rays},
    .writes = {Resource::hits},
});

const Pass& cast_rays = add_pass([] {
    Pass row = rays;
    row.kernel = {"cast_rays.cl", "cast_rays"};
    row.help = "Traces a list of rays that may start or end on a surface, and do not hit it there.";
    return row;
}());

const Pass& recast_rays = add_pass({
    .kernel = {"cast_rays.cl", "recast_rays"},
    .help = "Traces the few of those rays again that may have hit the edge of their own face.",
    .kind = PassKind::traverses,
    .domain = Domain::list,
    .default_group = traversal_row,
    .rays = RayKind::mixed,
    .reads = {Resource::rays, Resource::hits},
    .writes = {Resource::hits},
});

const Pass& exhaustive = add_pass({
    .kernel = {"trace_exhaustively.cl", "trace_exhaustively"},
    .help =
        "Tests each ray against every primitive. Its groups have a third side, along the primitives, as long as fits.",
    .kind = PassKind::reads_scene,
    .default_group = {8, 4},
    .rays = RayKind::mixed,
    .reads = {Resource::rays},
    .writes = {Resource::hits},
});

const Pass& trace_blockers = add_pass({
    .kernel = {"trace_blockers.cl", "trace_blockers"},
    .help = "Follows a list of shadow rays through glass, to what stops them.",
    .kind = PassKind::traverses,
    .domain = Domain::list,
    .default_group = traversal_row,
    .rays = RayKind::closest_hit,
    .traversals = {TraversalMethod::culling},
    .reads = {Resource::rays},
    .writes = {Resource::blockers, Resource::crossings},
});

const Pass& trace_past = add_pass({
    .kernel = {"trace_past.cl", "trace_past"},
    .help = "Follows a list of shadow rays, each past one triangle, for the audit and the probe.",
    .kind = PassKind::traverses,
    .domain = Domain::list,
    .default_group = traversal_row,
    .rays = RayKind::closest_hit,
    .traversals = {TraversalMethod::culling},
});

const Pass& mark_blocked = add_pass({
    .kernel = {"ray_lists.cl", "note_blockers"},
    .help = "Marks the pixels whose listed ray was blocked.",
    .scene_macros = SceneMacros::all,
    .default_group = streaming_tile,
    .reads = {Resource::blockers, Resource::visibility},
    .writes = {Resource::visibility},
});

const Pass& log_traversal = add_pass({
    .kernel = {"log_traversal.cl", "log_traversal"},
    .help = "Traces a few rays, and notes where they went.",
    .kind = PassKind::traverses,
    .domain = Domain::list,
    .default_group = traversal_row,
    .rays = RayKind::closest_hit,
    .traversals = {TraversalMethod::culling},
    .reads = {Resource::rays},
    .writes = {Resource::hits, Resource::traversal_logs},
});

const Pass& sensors = add_pass({
    .kernel = {"trace_sensors.cl", "trace_sensors"},
    .help = "Adds up the sun and sky that each sensor of a study sees.",
    .kind = PassKind::traverses,
    .domain = Domain::list,
    .default_group = traversal_row,
    .rays = RayKind::any_hit,
    .reads = {Resource::sensors},
    .writes = {Resource::readings},
});

const Pass& occluders = add_pass({
    .kernel = {"trace_occluders.cl", "trace_occluders"},
    .help = "Lists the objects on each ray of a sun path, and the light that gets through without each.",
    .kind = PassKind::traverses,
    .domain = Domain::list,
    .default_group = traversal_row,
    .rays = RayKind::closest_hit,
    .reads = {Resource::rays},
    .writes = {Resource::blockers},
});

// The stages of the wavefront path tracer.

const Pass& start_paths = add_pass({
    .kernel = {"paths.cl", "start_paths"},
    .help = "Queues each pixel's ray through the lens.",
    .scene_macros = SceneMacros::hit_layout,
    // A picture is cut at multiples of this height, which is that of the queue's strips.
    .default_group = {32, 8},
    .writes = {Resource::rays},
});

const Pass& trace_from_eye = add_pass({
    .kernel = {"path_rays.cl", "trace_from_eye"},
    .help = "Finds the first surface of each path.",
    .kind = PassKind::traverses,
    .domain = Domain::queue,
    .default_group = traversal_row,
    .rays = RayKind::camera,
    .traversals = {TraversalMethod::culling, TraversalMethod::beam, TraversalMethod::stealing},
    .beam_rays_per_item = 2,
    .reads = {Resource::rays},
    .writes = {Resource::hits},
});

const Pass& extend_paths = add_pass({
    .kernel = {"path_rays.cl", "extend_paths"},
    .help = "Finds the next surface of each path.",
    .kind = PassKind::traverses,
    .domain = Domain::queue,
    .default_group = traversal_row,
    .rays = RayKind::closest_hit,
    .traversals = {TraversalMethod::culling, TraversalMethod::interleaving, TraversalMethod::refilling,
                   TraversalMethod::stealing},
    .reads = {Resource::rays},
    .writes = {Resource::hits},
});

const Pass& scatter_paths = add_pass({
    .kernel = {"scatter_paths.cl", "scatter_paths"},
    .help = "Reads the material there, and queues a shadow ray and the next ray.",
    .kind = PassKind::reads_scene,
    .domain = Domain::queue,
    .default_group = {128, 1},
    .reads = {Resource::rays, Resource::paths, Resource::hits, Resource::path_radiance},
    .writes = {Resource::next_bounce, Resource::shadow_rays, Resource::pending_light, Resource::path_radiance},
});

const Pass& connect_paths = add_pass({
    .kernel = {"path_rays.cl", "connect_paths"},
    .help = "Traces the paths' shadow rays.",
    .kind = PassKind::traverses,
    .domain = Domain::queue,
    .default_group = traversal_row,
    .rays = RayKind::any_hit,
    .traversals = {TraversalMethod::interleaving, TraversalMethod::refilling, TraversalMethod::stealing},
    .reads = {Resource::shadow_rays},
    .writes = {Resource::blockers},
});

const Pass& connect_through_glass = add_pass({
    .kernel = {"connect_through_glass.cl", "connect_through_glass"},
    .help = "Traces the paths' shadow rays, and tints them by the glass that they cross.",
    .kind = PassKind::traverses,
    .domain = Domain::queue,
    .default_group = traversal_row,
    .rays = RayKind::any_hit,
    .reads = {Resource::shadow_rays, Resource::pending_light},
    .writes = {Resource::blockers, Resource::pending_light},
});

const Pass& gather_light = add_pass({
    .kernel = {"paths.cl", "gather_light"},
    .help = "Adds the light of the shadow rays that got through.",
    .scene_macros = SceneMacros::hit_layout,
    .domain = Domain::queue,
    .default_group = {256, 1},
    .reads = {Resource::blockers, Resource::pending_light, Resource::path_radiance},
    .writes = {Resource::path_radiance},
});

const Pass& finish_paths = add_pass({
    .kernel = {"paths.cl", "finish_paths"},
    .help = "Adds each path's light to the film.",
    .scene_macros = SceneMacros::hit_layout,
    .default_group = streaming_tile,
    .reads = {Resource::path_radiance},
    .writes = {Resource::film, Resource::aovs},
});

// From a user's kernel to the film.

const Pass& add_picture = add_pass({
    .kernel = {"add_picture.cl", "add_picture"},
    .help = "Adds what your kernel wrote to the film.",
    .default_group = streaming_tile,
    .reads = {Resource::user_image},
    .writes = {Resource::film},
});

// The film's other layers, in either mode.

const Pass& aovs = add_pass({
    .kernel = {"note_guides.cl", "note_guides"},
    .help = "Adds albedo, normal and depth to the film, for the denoiser.",
    .kind = PassKind::reads_scene,
    .default_group = shading_tile,
    .reads = {Resource::hits},
    .writes = {Resource::aovs},
});

const Pass& catch_shadows = add_pass({
    .kernel = {"catch_shadows.cl", "catch_shadows"},
    .help = "Finds the shadow on the floor, or on the ground of a clear picture.",
    .kind = PassKind::traverses,
    .default_group = traversal_tile,
    .rays = RayKind::mixed,
    .traversals = {TraversalMethod::culling},
    .reads = {Resource::hits},
    .writes = {Resource::caught_shadows},
});

const Pass& outline_section = add_pass({
    .kernel = {"outline_section.cl", "outline_section"},
    .help = "Finds where the section cuts a surface.",
    .kind = PassKind::traverses,
    .default_group = traversal_tile,
    .rays = RayKind::closest_hit,
    .traversals = {TraversalMethod::culling},
    .writes = {Resource::outlines},
});

// From the film to the picture that is shown.

const Pass& reproject = add_pass({
    .kernel = {"denoise.cl", "reproject"},
    .help = "Mixes in the light that the last picture had at each place.",
    .default_group = streaming_tile,
    .is_per_sample = false,
    .reads = {Resource::film, Resource::aovs, Resource::denoiser_history},
    .writes = {Resource::denoiser_input},
});

const Pass& estimate_variance = add_pass({
    .kernel = {"denoise.cl", "gauge_noise"},
    .help = "Estimates each pixel's variance.",
    .default_group = streaming_tile,
    .is_per_sample = false,
    .reads = {Resource::denoiser_input},
    .writes = {Resource::filtered_light},
});

const Pass& filter_light = add_pass({
    .kernel = {"denoise.cl", "smooth_light"},
    .help = "Mixes the light of neighbours that see the same surface, five times over.",
    .default_group = streaming_tile,
    .is_per_sample = false,
    .reads = {Resource::denoiser_input, Resource::filtered_light, Resource::film, Resource::aovs},
    .writes = {Resource::filtered_light},
});

const Pass& summarize_film = add_pass({
    .kernel = {"summarize_film.cl", "summarize_film"},
    .help = "Counts the pixels that are NaN, infinite or unwritten.",
    .default_group = traversal_row,
    .is_per_sample = false,
    .reads = {Resource::film},
    .writes = {Resource::summary},
});

const Pass& develop = add_pass({
    .kernel = {"develop.cl", "develop"},
    .help = "Applies exposure and tone mapping, and writes the picture that is shown.",
    .default_group = streaming_tile,
    .is_per_sample = false,
    .reads = {Resource::film, Resource::filtered_light, Resource::caught_shadows, Resource::outlines},
    .writes = {Resource::target},
});

}  // namespace gnomon::pass
