#pragma once

#include "engine/scene/file_settings.h"
#include "engine/scene/scene.h"
#include "kernels/common/ray_types.h"

namespace gnomon::python {

/// The largest relative error of one rounding to single precision.
inline constexpr double roundoff = 0x1p-24;

/// A scene's infinite ground, which is in no BVH. It is intersected on the host, in the file's coordinates.
class GroundPlane {
public:
    static std::optional<GroundPlane> of(const Scene& scene) {
        if (!scene.stated->ground) return std::nullopt;
        return GroundPlane(world_axes(scene.stated->zenith.value_or(Lighting().zenith)), scene.geometry->origin,
                           scene.stated->ground->height);
    }

    const dvec3& normal() const { return axes_.up; }
    /// A point's two coordinates in the plane.
    dvec2 uv_of(const dvec3& point) const {
        return {glm::dot(point - origin_, axes_.right), glm::dot(point - origin_, axes_.forward)};
    }
    dvec3 point_at(const dvec2& uv) const {
        return origin_ + uv.x * axes_.right + uv.y * axes_.forward - height_of(origin_) * axes_.up;
    }

    /// The t at which the ray comes down on the ground. As on the device, a ray that starts or ends there within
    /// rounding does not hit it. `origin_error` is as for a `RayStream`.
    std::optional<double> intersect(const dvec3& start, const dvec3& direction, const dvec2& range,
                                    const dvec3& origin_error) const {
        const double descent = -glm::dot(direction, axes_.up);
        const double t = height_of(start) / descent;
        if (!(descent > 0)) return std::nullopt;
        const dvec3 error = origin_error + roundoff * (double{ORIGIN_ROUNDINGS} * glm::abs(start - origin_) +
                                                       8.0 * glm::abs(t * direction));
        const double margin = glm::dot(glm::abs(axes_.up), error) / descent;
        return t > range.x + margin && t < range.y - margin ? std::optional(t) : std::nullopt;
    }

private:
    GroundPlane(const Axes& axes, const dvec3& origin, double height) : axes_(axes), origin_(origin), height_(height) {}

    double height_of(const dvec3& point) const { return glm::dot(point, axes_.up) - height_; }

    Axes axes_;
    dvec3 origin_;  ///< of the device's coordinates
    double height_;
};

}  // namespace gnomon::python
