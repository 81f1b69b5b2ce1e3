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
};

/// What differs from one sample of a view to the next.
enum class Varies : uint8_t { nothing, lights, everything };

/// What has to be traced for a view, besides each pixel's nearest hit.
enum class Needs : uint8_t {
    nothing,
    all_lights,     ///< whether each light is seen
    one_light,      ///< whether the chosen light is
    blocker,        ///< the nearest hit toward the chosen light
    shadow_steps,   ///< the cost of the ray toward it
    primary_steps,  ///< the cost of the primary ray
    both_tracers,   ///< hits and the chosen light, by the tree and without it
    share,          ///< how much gets through of the chosen light, of a study's suns or of the sky
};

struct ViewInfo {
    View view;
    std::string_view name;  ///< as on the command line
    std::string_view help;  ///< one sentence
    uint32_t channels;      ///< 1 or 3
    Varies varies;
    Needs needs;
};

/// In the order of `View`.
std::span<const ViewInfo> all_views();
const ViewInfo& info_of(View view);

}  // namespace gnomon
