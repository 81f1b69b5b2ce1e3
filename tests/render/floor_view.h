#pragma once

#include "tests/render/rig.h"

namespace gnomon::test {

/// Looks straight down from a height of 4, and sees the floor from -1 to 1. An object above the camera is unseen, but
/// still casts its shadow.
inline const Camera over_floor{{0, 4, 0}, {0, 0, 0}, {0, 0, -1}, 2 * glm::degrees(std::atan(0.25))};

/// The point of the floor that a pixel of a square picture shows.
inline dvec3 floor_point(size_t pixel, uint32_t side) {
    const size_t row = pixel / side;
    return {(2.0 * static_cast<double>(pixel % side) + 1) / side - 1, 0,
            (2.0 * static_cast<double>(row) + 1) / side - 1};
}

inline dvec3 pixel_direction(const Camera& camera, Size size, size_t pixel) {
    return direction_through(camera, size, dvec2(pixel % size.width, pixel / size.width) + 0.5);
}

inline dvec3 vector_at(const std::vector<float>& values, size_t pixel) {
    return {values[3 * pixel], values[3 * pixel + 1], values[3 * pixel + 2]};
}

inline size_t count_of(const std::vector<float>& values, float value) {
    return static_cast<size_t>(std::count(values.begin(), values.end(), value));
}

}  // namespace gnomon::test
