#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "engine/scene/scene.h"
#include "engine/settings/view.h"
#include "engine/study/study.h"

namespace gnomon {

/// Where each ray keeps the nodes that it has yet to visit.
enum class Stack : uint8_t { private_memory, local_memory };

/// How rays go through the tree.
enum class TraversalMethod : uint8_t {
    plain,
    culling,    ///< skips nodes on the stack that lie beyond the nearest hit so far; its stack is twice as large
    refilling,  ///< lanes whose rays have ended take new ones; only for lists of rays, on NVIDIA
    beam,       ///< 32 lanes walk once for all their rays, if those run close together; not among instances
};

inline constexpr std::array<std::string_view, 2> stack_names{"private", "local"};
inline constexpr std::array<std::string_view, 4> walk_names{"plain", "culling", "refilling", "beam"};

inline std::string_view name_of(Stack stack) {
    return stack_names.at(static_cast<size_t>(stack));
}
inline std::string_view name_of(TraversalMethod walk) {
    return walk_names.at(static_cast<size_t>(walk));
}

/// How one kernel is launched. What is left open falls to the next choice down, and at last to the device's default.
struct KernelChoice {
    std::optional<Size> group;
    std::optional<Stack> stack;
    std::optional<TraversalMethod> walk;
    std::map<std::string, std::string> macros;  ///< picked among the values that the user has given for each

    bool operator==(const KernelChoice&) const = default;
};

enum class Traversal : uint8_t { bvh, exhaustive };

/// How the work is done. None of it changes the picture.
struct LaunchSettings {
    std::map<std::string, KernelChoice, std::less<>> kernels;  ///< by `PassReport::name`; these come first
    KernelChoice every_kernel;
    bool ignores_tuning = false;
    std::optional<Traversal> traversal;  ///< if open, the tree, unless tuning found the other faster

    bool operator==(const LaunchSettings&) const = default;
};

/// How light becomes a picture for the eye. Changing it needs no new rays.
struct Look {
    float exposure = 0;  ///< in stops
    ToneMap tone_map = ToneMap::neutral;
    bool denoise = false;  ///< what is noisy
    /// Whether a picture that is far too dark or too bright gets more or fewer stops than `exposure`.
    bool auto_exposure = false;

    bool operator==(const Look&) const = default;
};

/// Everything that options and panels set, and the renderer reads. A member is saved if fields.cpp has a row for it.
struct Settings {
    Camera camera;
    Lighting lighting;
    Transport transport;
    /// Where nothing is hit, the picture is clear and the environment does not show.
    bool transparent = false;
    View view = View::shaded;
    /// Shown to the right of `split`, which is a share of the picture's width.
    std::optional<View> compare;
    double split = 0.5;
    /// Shows the scene as the light sees it, in the bottom right corner.
    bool light_inset = false;
    /// The light that views and the inset are about.
    size_t light = 0;
    /// An object that the shaded view tints.
    std::optional<uint32_t> highlight;
    /// Starts shadow rays this far along the normal, as a simple renderer would, in place of the derived offset.
    std::optional<double> fixed_bias;
    /// How many samples make a finished picture; 0 leaves it to the view.
    uint32_t samples = 0;
    Look look;
    LaunchSettings launch;
    /// Where there is no ground, the shaded view for the eye shows a floor with the scene's soft shadow in place of the
    /// background. It takes no part in the light, and hides nothing.
    bool floor = false;
    /// If it is known, it takes the place of the scene's.
    Unit unit = Unit::unknown;
    /// As in `SunPlace`, for a scene whose suns have no place.
    double north = 0;
    std::vector<NamedCamera> cameras;
    /// For the views that are its maps.
    Study study;

    bool operator==(const Settings&) const = default;
};

/// What the file asks for. A scene with no camera is framed for a picture of that width over height, and one with no
/// light gets a sun. `up` replaces the file's.
Settings settings_for(const Scene& scene, double aspect, const std::optional<dvec3>& up = {});

/// The way back: what a file would state that gives all of these settings.
std::shared_ptr<const FileSettings> stated_by(const Settings& settings);

/// Whether the scene stands on a floor unless the user says otherwise: a lone model that is seen from outside, by day.
bool wants_floor(const Scene& scene, const Settings& settings);

Unit unit_of(const Scene& scene, const Settings& settings);
/// That of the first sun with a place, or else the settings' own.
double north_of(const Settings& settings);

/// The exposure under which the brightest light is about as bright at the middle of `bounds` as the default sun. It is
/// 0 if that is roughly so already.
float exposure_for(const std::vector<Light>& lights, const Bounds& bounds);

/// A new light, placed and scaled to light `bounds` well. It stands at `position` if that is given.
Light default_light(LightKind kind, const Bounds& bounds, const dvec3& zenith,
                    const std::optional<dvec3>& position = {});

}  // namespace gnomon
