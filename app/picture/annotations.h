#pragma once

#include "engine/render/film/legend.h"
#include "engine/render/session/still.h"

namespace gnomon {

/// The legend of the view, followed by that of the compared view, if any.
std::vector<Legend> legends_of(const Still& still, const Settings& settings, const Scene& scene);

/// Draws the legends, and a drawing's north arrow and scale bar, into a tone-mapped still. What does not fit is
/// clipped. `letter_height` is in pixels, and by default suits the picture's size.
void annotate(Still& still, const Settings& settings, const Scene& scene, std::optional<int> letter_height = {});

}  // namespace gnomon
