#pragma once

#include <string_view>

#include "app/window/state.h"

namespace gnomon {

/// The rows that depend on its kind.
void draw_light_fields(Light& light, const WindowState& state);

/// `what` ends a sentence, as in "the sun stands".
void draw_direction(Light& light, const dvec3& zenith, std::string_view what);
void draw_sun_fields(Light& light, const WindowState& state);

/// Makes the change and sets the clock, or else leaves the place as it was and gives the reason.
std::string edit_place(SunPlace& place, const std::function<void(SunPlace&)>& change);

}  // namespace gnomon
