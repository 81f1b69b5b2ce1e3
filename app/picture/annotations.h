#pragma once

#include "engine/render/film/legend.h"
#include "engine/render/session/still.h"

namespace gnomon {

/// Of the view, and then of the one that it is compared with.
std::vector<Legend> legends_of(const Still& still, const Settings& settings, const Scene& scene);

/// Draws those, and a drawing's north arrow and scale bar, into a still for the eye. What does not fit is cut off.
/// Letters are so many pixels high, or else suit the picture's size.
void annotate(Still& still, const Settings& settings, const Scene& scene, std::optional<int> letter_height = {});

}  // namespace gnomon
