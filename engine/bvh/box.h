#pragma once

#include "engine/scene/math.h"

namespace gnomon {

/// An axis-aligned bounding box (AABB) in the device's coordinates. It starts out empty.
struct Box {
    vec3 min{HUGE_VALF};
    vec3 max{-HUGE_VALF};

    bool empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
    vec3 center() const { return 0.5F * min + 0.5F * max; }

    /// Half of the surface area, which serves as well for comparing SAH costs. The box must not be empty.
    float area() const {
        const vec3 size = max - min;
        return size.x * size.y + size.z * (size.x + size.y);
    }

    void grow(const vec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    void grow(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    bool operator==(const Box&) const = default;
};

}  // namespace gnomon
