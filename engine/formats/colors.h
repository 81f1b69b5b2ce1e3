#pragma once

#include <algorithm>
#include <vector>

#include "engine/scene/math.h"

namespace gnomon {

/// Converts an sRGB value to linear. Both run from 0 to 1.
float from_srgb(double value);

float to_srgb(float value);

inline float largest_channel(const vec3& color) {
    return std::max({color.r, color.g, color.b});
}

/// Converts sRGB vertex colours to linear. Their range may end at 1, 255 or 65535, whatever type the file declares, so
/// the largest finite value decides; `integers` rules out a range of 1. Infinity becomes 1.
void linearize_vertex_colors(std::vector<vec4>& colors, bool integers);

}  // namespace gnomon
