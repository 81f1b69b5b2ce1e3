#pragma once

#include <string_view>

#include "app/ui/state/ui.h"

namespace gnomon {

/// Draws the rows that depend on the light's kind.
void draw_light_fields(Light& light, const Ui& ui);

/// `what` completes the help's sentence, as in "the sun stands".
void draw_direction(Light& light, const dvec3& zenith, std::string_view what);
void draw_sun_fields(Light& light, const Ui& ui);

}  // namespace gnomon
