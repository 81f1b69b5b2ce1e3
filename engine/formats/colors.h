#pragma once

#include <algorithm>
#include <vector>

#include "engine/scene/math.h"

namespace gnomon {

/// The linear value of an sRGB one. Both run from 0 to 1.
float from_srgb(double value);

float to_srgb(float value);

inline float largest_channel(const vec3& color) {
    return std::max({color.r, color.g, color.b});
}

/// Makes sRGB vertex colours linear. They may run to 1, 255 or 65535, whatever type a file declares, so their largest
/// finite value decides; `integers` rules out the first. Infinity becomes 1.
void linearize_vertex_colors(std::vector<vec4>& colors, bool integers);

}  // namespace gnomon
