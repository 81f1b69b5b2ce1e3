#include "engine/formats/colors.h"

#include <cstdint>

#include "engine/formats/parallel.h"

namespace gnomon {

float from_srgb(double value) {
    value = std::clamp(value, 0.0, 1.0);
    return static_cast<float>(value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
}

float to_srgb(float value) {
    return value <= 0.0031308F ? 12.92F * value : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

void linearize_vertex_colors(std::vector<vec4>& colors, bool integers) {
    float largest = 0;
    for (const vec4& color : colors) {
        if (std::isfinite(largest_channel(color))) largest = std::max(largest, largest_channel(color));
    }
    const double integer_scale = largest > UINT8_MAX ? UINT16_MAX : UINT8_MAX;
    const double scale = integers || largest >= 2 ? integer_scale : 1;
    for_each_index(colors.size(), [&](size_t index) {
        for (int channel = 0; channel < 3; ++channel)
            colors[index][channel] = from_srgb(colors[index][channel] / scale);
    });
}

}  // namespace gnomon
