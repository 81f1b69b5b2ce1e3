#pragma once

#include <optional>

#include "engine/scene/camera.h"

namespace gnomon {

struct Segment {
    dvec3 from{0};
    dvec3 to{0};
};

/// Between the scene and the picture, whose points are in pixels from its top left corner.
class Projection {
public:
    Projection(const Camera& camera, Size picture);

    double depth_of(const dvec3& point) const { return glm::dot(point - eye_, axes_.forward); }
    /// Of a point that lies ahead of the eye.
    dvec2 place_of(const dvec3& point) const;
    /// The same, if the point shows in the picture.
    std::optional<dvec2> place_within(const dvec3& point) const;
    dvec3 point_at(const dvec2& place, double depth) const;
    /// How long a pixel is at that depth.
    double pixel_at(double depth) const { return (is_parallel_ ? 1 : depth) * pixel_; }

    /// The part that lies beyond the near plane and within the picture.
    std::optional<Segment> clipped(const Segment& segment) const;
    /// The point of a clipped segment that shows at that share of its length in the picture.
    dvec3 along(const Segment& segment, double share) const;

private:
    dvec3 eye_;
    Axes axes_;
    dvec2 middle_;
    bool is_parallel_;
    double pixel_;  ///< at a depth of 1
};

}  // namespace gnomon
