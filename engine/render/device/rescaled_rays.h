#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "kernels/common/ray_types.h"

namespace gnomon {

/// Rays whose directions are scaled to about unit length. The kernels square the length, which must neither overflow
/// nor underflow. The factors are powers of two, so nothing is rounded.
class RescaledRays {
public:
    explicit RescaledRays(std::span<const shared::RayRecord> rays) : given_(rays) {
        if (std::all_of(rays.begin(), rays.end(), [](const auto& ray) { return exponent_of(ray) == 0; })) return;
        changed_.assign(rays.begin(), rays.end());
        for (shared::RayRecord& ray : changed_) {
            const int exponent = exponent_of(ray);
            for (int axis = 0; axis < 3; ++axis) ray.direction[axis] = std::ldexp(ray.direction[axis], -exponent);
            ray.origin.w = std::ldexp(ray.origin.w, exponent);
            ray.direction.w = std::ldexp(ray.direction.w, exponent);
        }
    }

    std::span<const shared::RayRecord> rays() const { return changed_.empty() ? given_ : changed_; }

    /// Converts the hits' distances back to those along the original rays.
    void restore(std::span<shared::Hit> hits) const {
        for (size_t i = 0; i < changed_.size(); ++i) hits[i].t = std::ldexp(hits[i].t, -exponent_of(given_[i]));
    }

private:
    /// 0 for a ray that needs no scaling, or whose direction is zero or not finite.
    static int exponent_of(const shared::RayRecord& ray) {
        const float size = std::max({std::abs(ray.direction.x), std::abs(ray.direction.y), std::abs(ray.direction.z)});
        return (size > 0 && size < 0.25F) || (size > 4 && std::isfinite(size)) ? std::ilogb(size) : 0;
    }

    std::span<const shared::RayRecord> given_;
    std::vector<shared::RayRecord> changed_;
};

}  // namespace gnomon
