#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace gnomon {

using glm::dvec2;
using glm::dvec3;
using glm::uvec3;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline float luminance(const vec3& color) {
    return glm::dot(color, vec3(0.2126F, 0.7152F, 0.0722F));
}

/// An axis-aligned bounding box (AABB) in the file's own coordinates. It starts out empty.
struct Bounds {
    dvec3 min{HUGE_VAL};
    dvec3 max{-HUGE_VAL};

    bool empty() const { return min.x > max.x; }
    dvec3 center() const { return empty() ? dvec3(0) : (min + max) / 2.0; }
    double diagonal() const { return empty() ? 0 : glm::distance(min, max); }
    void grow(const dvec3& point) { grow(Bounds{point, point}); }
    void grow(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    bool operator==(const Bounds&) const = default;
};

}  // namespace gnomon
