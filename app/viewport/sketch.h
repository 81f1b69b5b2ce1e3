#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "app/viewport/projection.h"

namespace gnomon {

/// What a line in the scene stands for.
enum class Ink : uint8_t { primary, lit, blocked, beyond_blocker, untraced, triangle, earlier_box, box, leaf, bounce };

struct Stroke {
    Segment segment;
    Ink ink = Ink::primary;
    bool bold = false;
};

/// A screen-space piece of a line that is either all visible or all occluded.
struct Stretch {
    dvec2 from{0};
    dvec2 to{0};
    Ink ink = Ink::primary;
    bool bold = false;
    bool seen = true;
};

/// Says for each point whether it is visible from the eye.
using Sight = std::function<std::vector<bool>(std::span<const dvec3>)>;

void add_box(const Bounds& box, Ink ink, bool bold, std::vector<Stroke>& strokes);

/// Hidden-line classification: clips the lines to the view frustum, and splits them where they pass behind something.
/// It calls `visibility` once.
std::vector<Stretch> sketch_of(std::span<const Stroke> strokes, const Projection& projection, const Sight& visibility);

}  // namespace gnomon
