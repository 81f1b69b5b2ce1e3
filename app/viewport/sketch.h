#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "app/viewport/projection.h"

namespace gnomon {

/// What a line in the scene stands for.
enum class LineKind : uint8_t {
    primary,
    lit,
    blocked,
    beyond_blocker,
    untraced,
    triangle,
    earlier_box,
    box,
    leaf,
    bounce,
    fault
};

struct WorldLine {
    Segment segment;
    LineKind ink = LineKind::primary;
    bool bold = false;
};

/// A screen-space piece of a line that is either all visible or all occluded.
struct ScreenLine {
    dvec2 from{0};
    dvec2 to{0};
    LineKind ink = LineKind::primary;
    bool bold = false;
    bool seen = true;
};

/// Says for each point whether it is visible from the eye.
using VisibilityQuery = std::function<std::vector<bool>(std::span<const dvec3>)>;

void add_box(const Bounds& box, LineKind ink, bool bold, std::vector<WorldLine>& strokes);

/// Hidden-line classification: clips the lines to the view frustum, and splits them where they pass behind something.
/// It calls `visibility` once.
std::vector<ScreenLine> project_lines(std::span<const WorldLine> strokes, const Projection& projection,
                                      const VisibilityQuery& visibility);

}  // namespace gnomon
