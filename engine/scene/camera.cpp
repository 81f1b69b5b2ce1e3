#include "engine/scene/camera.h"

#include <algorithm>

namespace gnomon {
namespace {

/// The camera ray through the point that lies at `offset` from the eye.
Sightline sightline_along(const Camera& camera, const dvec3& offset) {
    const dvec3 forward = axes_of(camera).forward;
    Sightline line{camera.eye, forward, camera.near_clip, HUGE_VAL};
    if (camera.is_orthographic()) {
        line.origin += offset - glm::dot(offset, forward) * forward;
    } else {
        line.direction = glm::normalize(offset);
        if (line.start > 0) line.start /= glm::dot(line.direction, forward);
    }
    const double height = glm::dot(line.origin - camera.section.point, camera.section.normal);
    const double rise = glm::dot(line.direction, camera.section.normal);
    if (rise < 0) line.start = std::max(line.start, -height / rise);
    if (rise > 0) line.end = -height / rise;
    if (rise == 0 && height > 0) line.end = 0;
    return line;
}

}  // namespace

Axes world_axes(const dvec3& up) {
    const dvec3 unit_up = glm::normalize(up);
    const dvec3 across = std::abs(unit_up.x) < 0.9 ? dvec3(1, 0, 0) : dvec3(0, 1, 0);
    const dvec3 forward = glm::normalize(glm::cross(unit_up, across));
    return {glm::cross(forward, unit_up), unit_up, forward};
}

Axes axes_of(const Camera& camera) {
    const dvec3 forward = glm::normalize(camera.target - camera.eye);
    dvec3 right = glm::cross(forward, glm::normalize(camera.up));
    if (glm::length(right) < 1e-9) right = glm::cross(forward, world_axes(camera.up).forward);
    right = glm::normalize(right);
    return {right, glm::cross(right, forward), forward};
}

double height_at(const Camera& camera, double depth) {
    return camera.is_orthographic() ? camera.orthographic : 2 * depth * std::tan(glm::radians(camera.fov) / 2);
}

dvec3 direction_through(const Camera& camera, Size picture, const dvec2& point) {
    return sightline_through(camera, picture, point).direction;
}

Sightline sightline_through(const Camera& camera, Size picture, const dvec2& point) {
    const Axes axes = axes_of(camera);
    const dvec2 offset = (point - dvec2(picture.width, picture.height) / 2.0) * (height_at(camera, 1) / picture.height);
    return sightline_along(camera, axes.forward + offset.x * axes.right - offset.y * axes.up);
}

Sightline sightline_to(const Camera& camera, const dvec3& point) {
    return sightline_along(camera, point - camera.eye);
}

Camera framed(Camera camera, const Bounds& bounds, double aspect) {
    constexpr double margin = 1.08;
    const Axes axes = axes_of(camera);
    const double slope = std::tan(glm::radians(camera.fov) / 2) / margin;
    camera.target = bounds.center();
    camera.near_clip = 0;
    double distance = bounds.diagonal() > 0 ? 0.55 * bounds.diagonal() : 1;
    double half_extent = 0;
    for (int corner = 0; corner < 8 && !bounds.empty(); ++corner) {
        const glm::bvec3 high((corner & 1) != 0, (corner & 2) != 0, (corner & 4) != 0);
        const dvec3 point = glm::mix(bounds.min, bounds.max, high) - camera.target;
        const double lateral =
            std::max(std::abs(glm::dot(point, axes.right)) / aspect, std::abs(glm::dot(point, axes.up)));
        distance = std::max(distance, lateral / slope - glm::dot(point, axes.forward));
        half_extent = std::max(half_extent, lateral);
    }
    if (camera.is_orthographic() && half_extent > 0) camera.orthographic = 2 * margin * half_extent;
    camera.eye = camera.target - distance * axes.forward;
    return camera;
}

Camera default_camera(const Bounds& bounds, const dvec3& up, double aspect, double fov) {
    const Axes world = world_axes(up);
    return framed({0.55 * world.right + 0.45 * world.up - world.forward, dvec3(0), up, fov}, bounds, aspect);
}

}  // namespace gnomon
