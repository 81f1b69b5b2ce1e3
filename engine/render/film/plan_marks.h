#pragma once

#include "engine/render/settings.h"

namespace gnomon {

/// The north arrow and the scale bar of a drawing.
struct PlanMarks {
    struct ScaleBar {
        double length = 0;  ///< a round number, in the file's units
        double pixels = 0;
        int parts = 1;  ///< each of a round length
        std::string label;
    };

    /// Set in a picture from straight above: the unit vector toward north, with x to the right and y down.
    std::optional<dvec2> north;
    /// Set in an orthographic picture. In a perspective one, no single scale holds everywhere.
    std::optional<ScaleBar> scale;
};

PlanMarks plan_marks_for(const Scene& scene, const Settings& settings, Size picture);

/// The two triangles of an arrow that points toward `north`, with its tip at distance 1 from the origin.
std::array<std::array<dvec2, 3>, 2> north_arrow(const dvec2& north);

}  // namespace gnomon
