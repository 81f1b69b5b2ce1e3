// Lines, dots and labels over a picture, as data, so that the window and a saved picture draw the same.
#pragma once

#include <string>
#include <vector>

#include "engine/scene/math.h"

namespace gnomon {

struct Still;

/// Positions are in the picture's pixels, and sizes in points. Colours are sRGB with opacity.
struct Marks {
    struct Line {
        dvec2 from;
        dvec2 to;
        vec4 ink;
        float width;
    };
    struct Circle {
        dvec2 center;
        float radius;
        vec4 ink;
        bool is_filled;
    };
    struct Label {
        dvec2 position;
        vec2 pivot;  ///< the point of the label that lies at `position`, from 0 to 1 on each axis
        std::string text;
    };

    double scale = 1;  ///< pixels for each point
    std::vector<Line> lines;
    std::vector<Circle> circles;
    std::vector<Label> labels;
};

/// Draws into a tone-mapped still. Labels are kept inside it.
void paint_marks(Still& still, const Marks& marks);

}  // namespace gnomon
