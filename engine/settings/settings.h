#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "engine/scene/scene.h"
#include "engine/settings/view.h"
#include "engine/study/study.h"

namespace gnomon {

/// The memory that holds each ray's traversal stack.
enum class Stack : uint8_t { private_memory, local_memory };

/// How rays traverse the BVH.
enum class TraversalMethod : uint8_t {
    plain,
    culling,    ///< skips nodes on the stack that lie beyond the nearest hit so far; its stack is twice as large
    refilling,  ///< lanes whose rays have ended take new ones; only for lists of rays, on a GPU
    beam,  ///< frustum traversal: a sub-group or a CPU's packet traverses once for all its rays, if they are coherent
    stealing,      ///< lanes whose rays have ended take subtrees from their neighbours' stacks; only on a GPU
    interleaving,  ///< a work-item advances several rays in turns; only for lists of rays, on a CPU
};

/// These keep other things in local memory, or have a stack for each of several rays.
constexpr bool needs_private_stack(TraversalMethod method) {
    return method == TraversalMethod::beam || method == TraversalMethod::stealing ||
           method == TraversalMethod::interleaving;
}

inline constexpr std::array<std::string_view, 2> stack_names{"private", "local"};
inline constexpr std::array<std::string_view, 6> walk_names{"plain", "culling",  "refilling",
                                                            "beam",  "stealing", "interleaving"};

inline std::string_view name_of(Stack stack) {
    return stack_names.at(static_cast<size_t>(stack));
}
inline std::string_view name_of(TraversalMethod walk) {
    return walk_names.at(static_cast<size_t>(walk));
}

/// How one kernel is launched. An unset member falls back to the next choice down, and finally to the device's default.
struct KernelChoice {
    std::optional<Size> group;
    std::optional<Stack> stack;
    std::optional<TraversalMethod> walk;
    std::map<std::string, std::string> macros;  ///< picked among the values that the user has given for each

    bool operator==(const KernelChoice&) const = default;
};

enum class Traversal : uint8_t { bvh, exhaustive };

/// How kernels are launched. None of these settings changes the picture.
struct LaunchSettings {
    std::map<std::string, KernelChoice, std::less<>> kernels;  ///< by `PassReport::name`; these take precedence
    KernelChoice every_kernel;
    bool ignores_tuning = false;
    std::optional<Traversal> traversal;  ///< if unset, the BVH, unless tuning found exhaustive tracing faster

    bool operator==(const LaunchSettings&) const = default;
};

/// Exposure, tone mapping and denoising, which turn radiance into a displayed picture. Changing them needs no new rays.
struct Look {
    float exposure = 0;  ///< in stops
    ToneMap tone_map = ToneMap::neutral;
    bool denoise = false;  ///< applies only to noisy views
    /// Whether `exposure` is corrected automatically for a picture that is far too dark or too bright.
    bool auto_exposure = false;

    bool operator==(const Look&) const = default;
};

struct UserKernel;

/// A kernel that the user wrote, which draws the views `kernel`, `earlier-kernel` and `watch`.
struct KernelSettings {
    std::filesystem::path file;
    std::map<std::string, double, std::less<>> values;  ///< of the sliders that are not at their defaults
    /// Whether its picture is light, which gets the exposure and the tone map. Otherwise 1 is white.
    bool is_tone_mapped = false;
    uint32_t watch = 0;                 ///< which of its watches the `watch` view shows
    std::optional<uint32_t> component;  ///< the one element of that watch to show, in place of the first three
    /// What the file held when it was read, and before its last change.
    std::shared_ptr<const UserKernel> source;
    std::shared_ptr<const UserKernel> earlier_source;

    bool operator==(const KernelSettings&) const = default;
};

/// Everything that options and panels set, and the renderer reads. A member is saved if fields.cpp has a row for it.
struct Settings {
    Camera camera;
    Lighting lighting;
    Transport transport;
    /// Where nothing is hit, the picture is transparent and the environment does not show.
    bool transparent = false;
    View view = View::shaded;
    /// A second view, shown to the right of `split`, which is a fraction of the picture's width.
    std::optional<View> compare;
    double split = 0.5;
    /// Shows the scene as the light sees it, in the bottom right corner.
    bool light_inset = false;
    /// The selected light, which the debugging views and the inset refer to.
    size_t light = 0;
    /// An object that the shaded view tints.
    std::optional<uint32_t> highlight;
    /// Starts shadow rays this far along the normal, as a simple renderer would, in place of the derived offset.
    std::optional<double> fixed_bias;
    /// The samples per pixel of a finished picture; 0 leaves the number to the view.
    uint32_t samples = 0;
    Look look;
    LaunchSettings launch;
    /// A shadow catcher. If there is no ground, the displayed shaded view shows a floor with the scene's soft shadow in
    /// place of the background. The floor takes no part in light transport, and hides nothing.
    bool floor = false;
    /// Overrides the scene's unit, unless it is `unknown`.
    Unit unit = Unit::unknown;
    /// The direction of north, as in `SunPlace`, for a scene whose suns have no place.
    double north = 0;
    std::vector<NamedCamera> cameras;
    /// The sun study that the sun-hours, sky and irradiation views show.
    Study study;
    /// What a building's file says of its site, which gives the defaults of `north` and of a sun's place.
    std::optional<Site> site;
    /// The sensors of the study's totals. No picture depends on them.
    GridChoice grid;
    KernelSettings kernel;

    bool operator==(const Settings&) const = default;
};

/// The settings that the scene's file asks for. A scene with no camera is framed for that aspect ratio (width over
/// height), and a scene with no light gets a sun. `up` replaces the file's up axis.
Settings settings_for(const Scene& scene, double aspect, const std::optional<dvec3>& up = {});

/// The inverse of `settings_for`: what a file would have to state to give these settings.
std::shared_ptr<const FileSettings> stated_by(const Settings& settings);

/// Whether the scene gets a floor by default, which it does if it is a lone model seen from outside, by daylight.
bool wants_floor(const Scene& scene, const Settings& settings);

Unit unit_of(const Scene& scene, const Settings& settings);
/// The north of the first sun with a place, or else `Settings::north`.
double north_of(const Settings& settings);

/// The exposure under which the brightest light is about as bright at the centre of `bounds` as the default sun.
/// Returns 0 if that is roughly so already.
float exposure_for(const std::vector<Light>& lights, const Bounds& bounds);

/// A new light, placed and scaled to light `bounds` well. It stands at `position` if that is given.
Light default_light(LightKind kind, const Bounds& bounds, const dvec3& zenith,
                    const std::optional<dvec3>& position = {});

}  // namespace gnomon
