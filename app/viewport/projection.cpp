#include "app/viewport/projection.h"

#include <algorithm>
#include <array>

namespace gnomon {

Projection::Projection(const Camera& camera, Size picture)
    : eye_(camera.eye),
      axes_(axes_of(camera)),
      center_(picture.width / 2.0, picture.height / 2.0),
      is_orthographic_(camera.is_orthographic()),
      pixel_size_(height_at(camera, 1) / picture.height) {}

dvec2 Projection::project(const dvec3& point) const {
    const dvec3 offset = point - eye_;
    return center_ + dvec2(glm::dot(offset, axes_.right), -glm::dot(offset, axes_.up)) / pixel_size_at(depth_of(point));
}

std::optional<dvec2> Projection::project_if_visible(const dvec3& point) const {
    if (depth_of(point) <= 0) return {};
    const dvec2 screen_point = project(point);
    const dvec2 off_center = glm::abs(screen_point - center_);
    return off_center.x <= center_.x && off_center.y <= center_.y ? std::optional(screen_point) : std::nullopt;
}

dvec3 Projection::unproject(const dvec2& screen_point, double depth) const {
    const dvec2 across = (screen_point - center_) * pixel_size_at(depth);
    return eye_ + depth * axes_.forward + across.x * axes_.right - across.y * axes_.up;
}

std::optional<Segment> Projection::clipped(const Segment& segment) const {
    // The near plane is far enough out that a ray from the eye, rounded to floats, still shows as a point.
    const double near_depth = 1e-3 * std::max(depth_of(segment.from), depth_of(segment.to));
    if (!(near_depth > 0)) return {};
    const auto plane_distances = [&](const dvec3& point) {
        const double depth = depth_of(point);
        const dvec2 half = center_ * pixel_size_at(depth);
        const double x = glm::dot(point - eye_, axes_.right);
        const double y = glm::dot(point - eye_, axes_.up);
        return std::array{depth - near_depth, half.x - x, half.x + x, half.y - y, half.y + y};
    };
    const auto start = plane_distances(segment.from);
    const auto end = plane_distances(segment.to);
    double first = 0;
    double last = 1;
    for (size_t i = 0; i < start.size(); ++i) {
        if (start[i] < 0 && end[i] < 0) return {};
        if (start[i] < 0) first = std::max(first, start[i] / (start[i] - end[i]));
        if (end[i] < 0) last = std::min(last, start[i] / (start[i] - end[i]));
    }
    if (first > last) return {};
    const dvec3 span = segment.to - segment.from;
    return Segment{segment.from + first * span, segment.from + last * span};
}

dvec3 Projection::along(const Segment& segment, double fraction) const {
    if (is_orthographic_) return glm::mix(segment.from, segment.to, fraction);
    const double ahead = fraction * depth_of(segment.from);
    return segment.from + (segment.to - segment.from) * (ahead / (ahead + (1 - fraction) * depth_of(segment.to)));
}

}  // namespace gnomon
