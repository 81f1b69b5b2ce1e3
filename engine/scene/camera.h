#pragma once

#include "engine/scene/math.h"
#include "engine/support/size.h"

namespace gnomon {

/// In the file's own coordinates.
struct Camera {
    dvec3 eye{0, 0, 1};
    dvec3 target{0};
    dvec3 up{0, 1, 0};
    double fov = 45;  ///< vertical, in degrees
    // Only paths go through the lens.
    double aperture = 0;  ///< its diameter
    double focus = 0;     ///< how far ahead things are sharp; 0 for at the target
    /// What is less than this far ahead is not seen. It suits one place only, so moving the eye sets it to 0.
    double near_clip = 0;

    bool operator==(const Camera&) const = default;
};

/// Unit vectors at right angles, right-handed.
struct Axes {
    dvec3 right;
    dvec3 up;
    dvec3 forward;
};

/// The level axes of a world with that up. For +Y they are +X, +Y and -Z; for +Z they are +X, +Z and +Y.
Axes world_axes(const dvec3& up);

/// A camera that looks straight along its `up` gets the world's forward at the top of the picture.
Axes axes_of(const Camera& camera);

/// The unit direction through a point of the picture, in pixels from its top left corner.
dvec3 direction_through(const Camera& camera, Size picture, const dvec2& point);

/// Moves the camera, without turning it, until `bounds` fill a picture of that width over height.
Camera framed(Camera camera, const Bounds& bounds, double aspect);

/// Frames `bounds` from the front right, and a little above.
Camera default_camera(const Bounds& bounds, const dvec3& up, double aspect, double fov = Camera{}.fov);

}  // namespace gnomon
