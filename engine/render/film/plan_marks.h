#pragma once

#include "engine/render/settings.h"

namespace gnomon {

/// What a drawing carries besides its legend.
struct PlanMarks {
    struct ScaleBar {
        double length = 0;  ///< a round one, in the file's units
        double pixels = 0;
        int parts = 1;  ///< of a round length each
        std::string label;
    };

    /// In a picture from straight above: the unit vector toward north, to the right and down.
    std::optional<dvec2> north;
    /// In an orthographic one. In any other, no scale holds for all of it.
    std::optional<ScaleBar> scale;
};

PlanMarks plan_marks_for(const Scene& scene, const Settings& settings, Size picture);

/// The two halves of an arrow that points that way, and reaches 1 from its middle.
std::array<std::array<dvec2, 3>, 2> north_arrow(const dvec2& north);

}  // namespace gnomon
