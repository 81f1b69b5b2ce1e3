#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kernels/view_types.h"

namespace gnomon {

enum class View : uint8_t {
    shaded = VIEW_SHADED,
    shadow = VIEW_SHADOW,
    reason = VIEW_REASON,
    blocker = VIEW_BLOCKER,
    blocker_distance = VIEW_BLOCKER_DISTANCE,
    self_shadow = VIEW_SELF_SHADOW,
    shadow_cost = VIEW_SHADOW_COST,
    sun_hours = VIEW_SUN_HOURS,
    disagree = VIEW_DISAGREE,
    light = VIEW_LIGHT,
    depth = VIEW_DEPTH,
    position = VIEW_POSITION,
    normal = VIEW_NORMAL,
    geometric_normal = VIEW_GEOMETRIC_NORMAL,
    uv = VIEW_UV,
    object = VIEW_OBJECT,
    back_faces = VIEW_BACK_FACES,
    steps = VIEW_STEPS,
    imbalance = VIEW_IMBALANCE,
    sky = VIEW_SKY,
    irradiation = VIEW_IRRADIATION,
    kernel = VIEW_KERNEL,
    earlier_kernel = VIEW_EARLIER_KERNEL,
    watch = VIEW_WATCH,
};

/// What differs from one sample of a view to the next.
enum class Varies : uint8_t { nothing, lights, everything };

/// What has to be traced for a view, besides the closest hit of each primary ray.
enum class Needs : uint8_t {
    nothing,
    all_lights,     ///< the visibility of every light
    one_light,      ///< the visibility of the chosen light
    blocker,        ///< the closest hit toward the chosen light
    shadow_steps,   ///< the traversal cost of the shadow ray toward that light
    primary_steps,  ///< the traversal cost of the primary ray
    both_tracers,   ///< hits and the chosen light's visibility, from the BVH and from the exhaustive tracer
    share,          ///< the transmittance toward the chosen light, a study's suns or the sky
};

struct ViewInfo {
    View view;
    std::string_view name;  ///< as on the command line
    std::string_view help;  ///< one sentence
    uint32_t channels;      ///< 1 or 3
    Varies varies;
    Needs needs;
};

/// The table of views, indexed by `View`.
std::span<const ViewInfo> all_views();
const ViewInfo& info_of(View view);

/// Whether a user's kernel draws the view.
inline bool is_users(View view) {
    return view == View::kernel || view == View::earlier_kernel || view == View::watch;
}

}  // namespace gnomon
