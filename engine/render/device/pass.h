// What a pass says about itself, and the table of all passes. The planner and the integrators act on these fields
// alone, and never ask which pass they have.
#pragma once

#include "engine/compute/kernel_library.h"
#include "engine/render/device/enum_set.h"
#include "engine/settings/settings.h"

namespace gnomon {

/// Which parameters the kernel takes between LAUNCH_PARAMETERS and its own.
enum class PassKind : uint8_t {
    plain,        ///< none
    reads_scene,  ///< SCENE_PARAMETERS
    traverses,    ///< SCENE_PARAMETERS and TREE_PARAMETERS
};

/// Which of the scene's feature macros a source file is compiled with.
enum class SceneMacros : uint8_t {
    none,
    hit_layout,  ///< only TWO_LEVEL, which decides whether a stored hit includes its instance
    all,
};

/// What a pass is launched over.
enum class Domain : uint8_t {
    pixels,  ///< a rectangle, in 2D work-groups
    queue,   ///< a wavefront queue, in 1D work-groups with the area of the frame's work-group
    list,    ///< any other array, in 1D work-groups that the frame's work-group does not affect
};

enum class RayKind : uint8_t {
    none,
    camera,       ///< closest-hit rays from the eye, which are coherent
    closest_hit,  ///< any other closest-hit rays
    any_hit,      ///< shadow rays, which end at the first hit found
    mixed,        ///< either kind, as the kernel or its ANY_HIT macro decides
};

/// The buffers that passes hand to each other or to the host. The scene, the BVH and the lights are not among them.
enum class Resource : uint8_t {
    rays,
    hits,                  ///< the closest hit of each ray
    blockers,              ///< the hit of each shadow ray
    visibility,            ///< a bit for each pixel and light
    step_counts,           ///< the nodes and leaves that each ray visited
    transmittance,         ///< the fraction of a light or of the sky that reaches each pixel's surface
    reference_hits,        ///< the exhaustive tracer's hits, to compare the BVH's with
    reference_visibility,  ///< the exhaustive tracer's visibility, likewise

    paths,          ///< the state of the path that each ray belongs to
    next_bounce,    ///< the rays and paths that continue, and the lengths of the queues
    shadow_rays,    ///< of next-event estimation, with the media that they start in
    pending_light,  ///< what each of those adds to its path unless it is blocked
    path_radiance,  ///< what each path has gathered so far

    user_image,  ///< what a user's kernel has written
    film,
    aovs,
    caught_shadows,
    outlines,
    denoiser_history,  ///< the denoiser's inputs of the previous picture
    denoiser_input,
    filtered_light,
    summary,  ///< the film's faulty pixels, and the range of its values
    target,   ///< the picture that is shown

    crossings,  ///< the glass that shadow rays went through
    traversal_logs,
    probe_records,
    sensors,
    readings,
};

using Resources = EnumSet<Resource>;

/// A kernel whose launches the user can tune.
struct Pass {
    KernelName kernel;
    std::string_view help;  ///< one sentence
    PassKind kind = PassKind::plain;
    /// A plain kernel needs some if it reads hits, or shares its file with a kernel that reads the scene.
    SceneMacros scene_macros = kind == PassKind::plain ? SceneMacros::none : SceneMacros::all;

    Domain domain = Domain::pixels;
    /// The work-group, unless the user, the tuner or a GPU's beam traversal needs another.
    Size default_group;
    /// Whether it runs for each sample, and not once for each picture that is shown.
    bool is_per_sample = true;

    RayKind rays = RayKind::none;
    /// The traversals that its kernel implements besides the plain one.
    EnumSet<TraversalMethod> traversals;
    /// For beam traversal on a GPU. A CPU's work-item always takes a whole packet.
    uint32_t beam_rays_per_item = 1;
    /// For a pass that casts no rays: whether a CPU's work-item takes a packet's square of pixels.
    bool takes_packets = false;

    /// The `local` arguments of a user's kernel.
    LocalNeed local_arrays;

    Resources reads;
    Resources writes;

    /// The key of its stored tuning, if that is not its name. Users' kernels in different files may share a name.
    std::string_view stored_name;

    /// The key of its launch settings.
    std::string_view name() const { return kernel.function; }
    std::string_view key_in_store() const { return stored_name.empty() ? name() : stored_name; }
    bool per_pixel() const { return domain == Domain::pixels; }
};

/// Adds a row to the table of passes, and returns it. The table copies the strings, and keeps its rows until the
/// program ends. Throws an `Error` if the name is taken.
const Pass& add_pass(Pass pass);

/// Null if the table has no pass of that name.
const Pass* find_pass(std::string_view name);

}  // namespace gnomon
