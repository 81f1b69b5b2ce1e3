#pragma once

#include <span>

#include "app/window/state.h"

namespace gnomon {

struct LightKindInfo {
    std::string_view name;
    std::string_view help;
    /// The rows that only this kind has.
    void (*draw)(Light&, const WindowState&);
};

/// In the order of `LightKind`.
std::span<const LightKindInfo> all_light_kinds();

/// `what` ends a sentence, as in "the sun stands".
void draw_direction(Light& light, const dvec3& zenith, std::string_view what);
void draw_sun_fields(Light& light, const WindowState& state);

}  // namespace gnomon
