#pragma once

#include "engine/scene/camera.h"

namespace gnomon {

// A camera's target is its pivot, and its `up` is the world's. Angles are in degrees.

/// A direction as spherical angles about the world's up axis.
struct Bearing {
    double azimuth = 0;    ///< from the world's forward toward its right
    double elevation = 0;  ///< above the horizon
};

Bearing bearing_of(const dvec3& direction, const dvec3& up);
dvec3 direction_of(const Bearing& bearing, const dvec3& up);

/// The pitch is clamped to this, short of the pole, where left and right would swap.
constexpr double max_pitch_degrees = 89.5;

/// Turns the view to the right and upward by swinging the eye around the pivot.
Camera orbited(Camera camera, const Bearing& turn);

/// A camera that looks straight down or up has a horizontal `up`, such as north. This restores the zenith as its `up`
/// and keeps nearly the same picture, so that the camera can orbit again.
Camera levelled(Camera camera, const dvec3& zenith);

/// Turns the view to the right and upward. The eye stays.
Camera turned(Camera camera, const Bearing& turn);

/// How far ahead of the eye a point lies.
double depth_of(const Camera& camera, const dvec3& point);

/// Slides the camera so that whatever lies at `depth` moves by `pixels` across the picture, right and down.
Camera panned(Camera camera, Size picture, const dvec2& pixels, double depth);

/// Scales the eye's distance from `anchor`, which lies ahead and keeps its place in the picture. The pivot moves to
/// the anchor's depth. The eye neither reaches the anchor nor loses sight of a scene of that size. An orthographic
/// camera scales its picture's height instead, and keeps its distance.
Camera zoomed(Camera camera, const dvec3& anchor, double factor, double scene_size);

/// Moves eye and pivot by `step`: to the camera's right, along the world's up, and ahead.
Camera flown(Camera camera, const dvec3& step);

/// The camera at that fraction of a glide. It stays level, and is in perspective unless both ends are orthographic.
Camera camera_between(Camera from, Camera to, double fraction, const dvec3& zenith);

/// Whether the camera is not degenerate: it has a view direction, an up vector and a valid field of view.
bool is_usable(const Camera& camera);

/// The scene's diagonal, which camera speeds are scaled by. It is never zero.
double size_of(const Bounds& bounds);

}  // namespace gnomon
