#include "app/viewport/camera_controls.h"

#include <algorithm>

#include "engine/scene/framing.h"

namespace gnomon {
namespace {

/// The vector from the eye to the target, after the turn.
dvec3 view_vector_after(const Camera& camera, const Bearing& turn) {
    const Axes axes = axes_of(camera);
    // The camera's right gives a heading even when it looks straight up or down.
    const double azimuth = bearing_of(glm::cross(camera.up, axes.right), camera.up).azimuth + turn.azimuth;
    const double elevation = bearing_of(axes.forward, camera.up).elevation + turn.elevation;
    return glm::distance(camera.eye, camera.target) *
           direction_of({azimuth, std::clamp(elevation, -max_pitch_degrees, max_pitch_degrees)}, camera.up);
}

Camera moved(Camera camera, const dvec3& offset) {
    if (offset != dvec3(0)) camera.near_clip = 0;
    camera.eye += offset;
    camera.target += offset;
    return camera;
}

}  // namespace

Bearing bearing_of(const dvec3& direction, const dvec3& up) {
    const Axes world = world_axes(up);
    const double right = glm::dot(direction, world.right);
    const double ahead = glm::dot(direction, world.forward);
    return {glm::degrees(std::atan2(right, ahead)),
            glm::degrees(std::atan2(glm::dot(direction, world.up), std::hypot(right, ahead)))};
}

dvec3 direction_of(const Bearing& bearing, const dvec3& up) {
    const Axes world = world_axes(up);
    const double azimuth = glm::radians(bearing.azimuth);
    const double elevation = glm::radians(bearing.elevation);
    return std::cos(elevation) * (std::sin(azimuth) * world.right + std::cos(azimuth) * world.forward) +
           std::sin(elevation) * world.up;
}

Camera orbited(Camera camera, const Bearing& turn) {
    camera.near_clip = 0;
    camera.eye = camera.target - view_vector_after(camera, turn);
    return camera;
}

Camera levelled(Camera camera, const dvec3& zenith) {
    const Axes axes = axes_of(camera);
    const double rise = glm::dot(axes.forward, glm::normalize(zenith));
    if (camera.up == zenith || std::abs(rise) < 1 - 1e-9) return camera;
    const Bearing view{bearing_of(-rise * axes.up, zenith).azimuth, rise * max_pitch_degrees};
    camera.eye = camera.target - glm::distance(camera.eye, camera.target) * direction_of(view, zenith);
    camera.up = zenith;
    return camera;
}

Camera turned(Camera camera, const Bearing& turn) {
    camera.target = camera.eye + view_vector_after(camera, turn);
    return camera;
}

double depth_of(const Camera& camera, const dvec3& point) {
    return glm::dot(point - camera.eye, axes_of(camera).forward);
}

Camera panned(Camera camera, Size picture, const dvec2& pixels, double depth) {
    const Axes axes = axes_of(camera);
    const double pixel = height_at(camera, depth) / picture.height;
    return moved(camera, pixel * (pixels.y * axes.up - pixels.x * axes.right));
}

Camera zoomed(Camera camera, const dvec3& anchor, double factor, double scene_size) {
    const double distance = camera.is_orthographic() ? camera.orthographic : glm::distance(camera.eye, anchor);
    const double depth = depth_of(camera, anchor);
    if (depth <= 0) return camera;
    // An eye that is already past a limit may stay there, or come back.
    const double nearest = std::min(distance, 1e-5 * scene_size);
    const double farthest = std::max(distance, 1e3 * scene_size);
    const double scale = std::clamp(distance * factor, nearest, farthest) / distance;
    const dvec3 forward = axes_of(camera).forward;
    camera.near_clip = 0;
    camera.eye = anchor + scale * (camera.eye - anchor);
    camera.target = camera.eye + scale * depth * forward;
    if (camera.is_orthographic()) camera.eye = camera.target - depth * forward;
    camera.orthographic *= scale;
    return camera;
}

Camera flown(Camera camera, const dvec3& step) {
    const Axes axes = axes_of(camera);
    return moved(camera, step.x * axes.right + step.y * glm::normalize(camera.up) + step.z * axes.forward);
}

Camera camera_between(Camera from, Camera to, double fraction, const dvec3& zenith) {
    if (from.is_orthographic() != to.is_orthographic()) {
        Camera& parallel = from.is_orthographic() ? from : to;
        parallel = with_other_projection(parallel);
    }
    from = levelled(from, zenith);
    to = levelled(to, zenith);
    const Bearing first = bearing_of(from.target - from.eye, zenith);
    const Bearing last = bearing_of(to.target - to.eye, zenith);
    const dvec3 view = glm::mix(glm::distance(from.eye, from.target), glm::distance(to.eye, to.target), fraction) *
                       direction_of({first.azimuth + fraction * std::remainder(last.azimuth - first.azimuth, 360),
                                     glm::mix(first.elevation, last.elevation, fraction)},
                                    zenith);
    // Of the eye and the pivot, the one with the shorter way goes straight, and the other swings around it.
    Camera camera = to;
    camera.eye = glm::distance(from.eye, to.eye) < glm::distance(from.target, to.target)
                     ? glm::mix(from.eye, to.eye, fraction)
                     : glm::mix(from.target, to.target, fraction) - view;
    camera.target = camera.eye + view;
    if (from.up != to.up) camera.up = zenith;
    camera.fov = glm::mix(from.fov, to.fov, fraction);
    camera.orthographic = glm::mix(from.orthographic, to.orthographic, fraction);
    camera.near_clip = 0;
    return camera;
}

bool is_usable(const Camera& camera) {
    return std::isnormal(glm::distance(camera.eye, camera.target)) && std::isnormal(glm::length(camera.up)) &&
           camera.fov > 0 && camera.fov < 180;
}

double size_of(const Bounds& bounds) {
    return bounds.diagonal() > 0 ? bounds.diagonal() : 1;
}

}  // namespace gnomon
