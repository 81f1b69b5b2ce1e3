#pragma once

#include <optional>

#include "engine/scene/camera.h"

namespace gnomon {

struct Segment {
    dvec3 from{0};
    dvec3 to{0};
};

/// Maps between world space and screen space. Screen points are in pixels from the picture's top left corner.
class Projection {
public:
    Projection(const Camera& camera, Size picture);

    double depth_of(const dvec3& point) const { return glm::dot(point - eye_, axes_.forward); }
    /// Projects a point that lies ahead of the eye.
    dvec2 project(const dvec3& point) const;
    /// Projects a point if it lies in the view frustum.
    std::optional<dvec2> project_if_visible(const dvec3& point) const;
    dvec3 unproject(const dvec2& screen_point, double depth) const;
    /// The world-space size of a pixel at that depth.
    double pixel_size_at(double depth) const { return (is_orthographic_ ? 1 : depth) * pixel_size_; }

    /// Clips the segment to the view frustum.
    std::optional<Segment> clipped(const Segment& segment) const;
    /// Perspective-correct interpolation: the point of a clipped segment at that fraction of its length on screen.
    dvec3 along(const Segment& segment, double fraction) const;

private:
    dvec3 eye_;
    Axes axes_;
    dvec2 center_;
    bool is_orthographic_;
    double pixel_size_;  ///< a pixel's size at a depth of 1
};

}  // namespace gnomon
