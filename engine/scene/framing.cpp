#include "engine/scene/framing.h"

#include <algorithm>

#include "engine/scene/measures.h"

namespace gnomon {
namespace {

/// The margin around the objects, which leaves room for a shadow.
constexpr double margin = 1.16;

}  // namespace

dvec3 north_direction(double degrees, const dvec3& zenith) {
    const Axes world = world_axes(zenith);
    return std::cos(glm::radians(degrees)) * world.forward + std::sin(glm::radians(degrees)) * world.right;
}

double north_degrees(const std::optional<Site>& site, const dvec3& zenith) {
    if (!site) return 0;
    const Axes world = world_axes(zenith);
    const dvec2 level(glm::dot(site->north, world.right), glm::dot(site->north, world.forward));
    return glm::length(level) < 1e-6 ? 0 : std::round(glm::degrees(std::atan2(level.x, level.y)) * 1e6) / 1e6 + 0.0;
}

Camera looking_from(Side side, Camera camera, const dvec3& zenith, double north) {
    const Axes world = world_axes(zenith);
    const std::array toward_eye{world.up, -world.forward, world.forward, -world.right, world.right, -world.up};
    camera.eye = camera.target + glm::distance(camera.eye, camera.target) * toward_eye.at(static_cast<size_t>(side));
    camera.up = side == Side::top || side == Side::bottom ? north_direction(north, zenith) + 0.0 : zenith;
    camera.near_clip = 0;
    return camera;
}

Camera framed_closely(Camera camera, const Scene& scene, std::span<const Pose> poses, std::span<const uint32_t> objects,
                      double aspect) {
    Bounds box;
    for (const Pose& pose : poses) box.grow(bounds_in(scene, pose, objects));
    if (!(box.diagonal() > 0)) return framed(camera, box, aspect);
    const Axes axes = axes_of(camera);
    dvec2 slope =
        camera.is_orthographic() ? dvec2(0) : dvec2(aspect, 1) * std::tan(glm::radians(camera.fov) / 2) / margin;
    // In x and y, how far the objects extend through two side planes of a frustum whose apex is the box's centre. In z,
    // their range of depths.
    const auto extent_through_frustum = [&](double sign) {
        const dmat3 rows(sign * axes.right - slope.x * axes.forward, sign * axes.up - slope.y * axes.forward,
                         axes.forward);
        Bounds extent;
        for (const Pose& pose : poses)
            extent.grow(bounds_under(dmat4(glm::transpose(rows)) * translation(-box.center()), scene, pose, objects));
        return extent;
    };
    dvec2 lateral_offset(0);
    dvec2 half(0);
    double nearest = 0;
    const auto measure = [&] {
        const Bounds first = extent_through_frustum(1);
        const Bounds second = extent_through_frustum(-1);
        lateral_offset = dvec2(first.max - second.max) / 2.0;
        half = dvec2(first.max + second.max) / 2.0;
        nearest = first.min.z;
    };
    measure();
    // An orthographic camera's eye plane must stay clear of the objects however the camera orbits.
    double distance = box.diagonal();
    if (camera.is_orthographic()) {
        camera.orthographic = std::max(2 * margin * std::max(half.x / aspect, half.y), 1e-3 * box.diagonal());
    } else {
        distance = std::max({half.x / slope.x, half.y / slope.y, 0.05 * box.diagonal() - nearest});
        // Along the axis that has room to spare, centre the objects in the narrowest frustum that holds them.
        for (int iteration = 0; iteration < 6 && glm::distance(slope, half / distance) > 0.01 * glm::length(slope);
             ++iteration) {
            slope = glm::max(half / distance, 0.0);
            measure();
        }
    }
    camera.near_clip = 0;
    camera.target = box.center() + lateral_offset.x * axes.right + lateral_offset.y * axes.up;
    camera.eye = camera.target - std::max(distance, 0.05 * box.diagonal()) * axes.forward;
    return camera;
}

Camera framed_closely(const Camera& camera, const Scene& scene, double aspect) {
    return framed_closely(camera, scene, poses_over_clip(scene), shown_objects(scene), aspect);
}

Camera with_other_projection(Camera camera) {
    const double height = height_at(camera, glm::distance(camera.eye, camera.target));
    camera.orthographic = camera.is_orthographic() ? 0 : height;
    if (!camera.is_orthographic()) camera.eye = camera.target - height / height_at(camera, 1) * axes_of(camera).forward;
    camera.near_clip = 0;
    return camera;
}

}  // namespace gnomon
