#pragma once

#include "engine/bvh/float4.h"

namespace gnomon {

/// An axis-aligned bounding box in two SIMD registers, whose fourth lanes mean nothing. It starts out empty.
struct SimdBox {
    Float4 min = splat4(HUGE_VALF);
    Float4 max = splat4(-HUGE_VALF);

    bool empty() const { return any_of_xyz(less4(max, min)); }
    Float4 center() const { return 0.5F * min + 0.5F * max; }
    Float4 size() const { return max - min; }
    int longest_axis() const {
        const Float4 sides = size();
        return sides[0] > sides[1] && sides[0] > sides[2] ? 0 : sides[1] > sides[2] ? 1 : 2;
    }

    /// Half of the surface area, which serves as well for comparing SAH costs. The box must not be empty.
    float area() const {
        const Float4 sides = size();
        return sides[0] * sides[1] + sides[2] * (sides[0] + sides[1]);
    }

    /// A point or a box of NaN is ignored.
    void grow(Float4 point) { grow({point, point}); }
    void grow(const SimdBox& other) {
        min = min4(min, other.min);
        max = max4(max, other.max);
    }

    /// Moves the corners of another box into this one.
    SimdBox clamp(const SimdBox& other) const {
        return {min4(max4(other.min, min), max), min4(max4(other.max, min), max)};
    }
};

inline SimdBox join(SimdBox a, const SimdBox& b) {
    a.grow(b);
    return a;
}

inline SimdBox overlap(const SimdBox& a, const SimdBox& b) {
    return {max4(a.min, b.min), min4(a.max, b.max)};
}

}  // namespace gnomon
