#include "app/viewport/surface_drag.h"

#include <algorithm>

#include "app/viewport/projection.h"

namespace gnomon {

std::optional<SurfaceDrag> SurfaceDrag::start(const Axes& axes, const Bounds& box, const RayCaster& cast) {
    if (!(box.diagonal() > 0)) return std::nullopt;
    SurfaceDrag drag(axes, box);
    const double base = drag.highest_base_ = box.min.y;
    const std::vector<double> heights = drag.heights_below(base + drag.max_climb(), cast);
    if (heights.empty()) return std::nullopt;
    // A box that is sunk into the ground stays as deep. One that only has something else within its bounds does not.
    const auto [lowest, highest] = std::minmax_element(heights.begin(), heights.end());
    drag.gap_ = *highest <= base ? base - *highest : std::min(base - *lowest, 0.0);
    return drag;
}

dvec3 SurfaceDrag::move(const dvec3& way, const RayCaster& cast) {
    // A long move is taken in parts, or its rays would start below a slope.
    constexpr double max_parts = 32;
    const dvec3 level(glm::dot(way, axes_.right), 0, glm::dot(way, axes_.forward));
    const double parts =
        std::min(std::ceil(glm::length(level) / std::max(max_climb(), box_.diagonal() / 10)), max_parts);
    const double base = box_.min.y;
    for (int part = 0; part < parts; ++part) {
        box_ = {box_.min + level / parts, box_.max + level / parts};
        const double climb = std::max(max_climb(), glm::length(level) / parts);
        const std::vector<double> heights = heights_below(highest_base_ + climb, cast);
        if (heights.empty()) continue;
        const dvec3 rise(0, *std::max_element(heights.begin(), heights.end()) + gap_ - box_.min.y, 0);
        // Less than this is the rays' rounding error.
        if (std::abs(rise.y) > 1e-4 * box_.diagonal()) box_ = {box_.min + rise, box_.max + rise};
        highest_base_ = std::max(highest_base_, box_.min.y);
    }
    return level.x * axes_.right + (box_.min.y - base) * axes_.up + level.z * axes_.forward;
}

double SurfaceDrag::max_climb() const {
    return std::max((box_.max.y - box_.min.y) / 2, 1e-3 * box_.diagonal());
}

std::vector<double> SurfaceDrag::heights_below(double top, const RayCaster& cast) const {
    constexpr int side = 5;
    std::vector<QueryRay> rays;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            // The outer rays lie just inside the footprint, so that they miss a wall which it touches.
            const dvec3 at = glm::mix(box_.min, box_.max, 0.01 + 0.98 * dvec3(column, 0, row) / (side - 1.0));
            rays.push_back({at.x * axes_.right + top * axes_.up + at.z * axes_.forward, -axes_.up});
        }
    }
    std::vector<double> heights;
    for (const QueryHit& hit : cast(rays)) {
        if (hit.exists()) heights.push_back(top - hit.distance);
    }
    return heights;
}

dvec3 dragged_horizontally(const dvec3& point, const dvec2& pixels, const Camera& camera, Size picture,
                           const dvec3& up) {
    constexpr double min_sine = 0.1;
    const Projection projection(camera, picture);
    if (projection.depth_of(point) <= 0) return point;
    const Sightline before = sightline_to(camera, point);
    const Sightline after = sightline_through(camera, picture, projection.project(point) + pixels);
    const double fall = -glm::dot(before.direction, up);
    if (const double new_fall = -glm::dot(after.direction, up); std::min(fall, new_fall) > min_sine)
        return after.origin + glm::dot(after.origin - point, up) / new_fall * after.direction;
    const Axes axes = axes_of(camera);
    const dvec2 way = pixels * projection.pixel_size_at(projection.depth_of(point));
    // In an elevation a change of depth would not show.
    const dvec3 moved = way.x * axes.right - (camera.is_orthographic() ? 0 : 2 * way.y) * before.direction;
    return point + moved - glm::dot(moved, up) * up;
}

}  // namespace gnomon
