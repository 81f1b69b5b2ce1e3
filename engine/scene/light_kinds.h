#pragma once

#include <array>
#include <string_view>

#include "engine/scene/light.h"
#include "engine/support/tables.h"

namespace gnomon {

/// The host's description of a kind of light. Its rows in the panel, its handles and its keys in a saved file follow
/// from which fields of `Light` it uses. Its emission is defined in kernels/lights/lights.h.
struct LightKindInfo {
    LightKind kind;
    std::string_view name;   ///< as in a scene file
    std::string_view title;  ///< as in the window
    std::string_view help;
    /// Why a point may be dark although nothing occludes the light.
    std::string_view why_unlit;
    std::string_view unlit_label;  ///< `why_unlit` in a few words
    bool is_aimed = false;         ///< the light has a position, and shines along `direction`
    bool has_cone = false;
    bool has_radius = false;
    bool has_sides = false;
};

inline constexpr auto light_kinds = std::to_array<LightKindInfo>({
    {.kind = LightKind::sun,
     .name = "sun",
     .title = "Sun",
     .help = "A light from far away, the same everywhere.",
     .why_unlit = "The sun is below the horizon at this time.",
     .unlit_label = "the sun has set"},
    {.kind = LightKind::point, .name = "point", .title = "Point", .help = "A lamp that shines all around."},
    {.kind = LightKind::spot,
     .name = "spot",
     .title = "Spot",
     .help = "A lamp that shines in a cone.",
     .why_unlit = "The point lies outside the spot's cone.",
     .unlit_label = "outside the cone",
     .is_aimed = true,
     .has_cone = true},
    {.kind = LightKind::sphere,
     .name = "sphere",
     .title = "Sphere",
     .help = "A glowing ball, which casts soft shadows.",
     .has_radius = true},
    {.kind = LightKind::rectangle,
     .name = "rectangle",
     .title = "Rectangle",
     .help = "A panel that shines from one side, and casts soft shadows.",
     .why_unlit = "The point lies behind the panel.",
     .unlit_label = "behind the panel",
     .is_aimed = true,
     .has_sides = true},
});

static_assert(is_indexed_by(light_kinds, &LightKindInfo::kind));

constexpr const LightKindInfo& info_of(LightKind kind) {
    return light_kinds.at(static_cast<size_t>(kind));
}

}  // namespace gnomon
