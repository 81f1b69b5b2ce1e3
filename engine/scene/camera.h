#pragma once

#include <string>

#include "engine/scene/math.h"
#include "engine/support/size.h"

namespace gnomon {

/// A plane. What lies on its normal's side is not seen, and still casts shadows.
struct Section {
    dvec3 point{0};
    dvec3 normal{0};  ///< zero for no section

    bool cuts() const { return normal != dvec3(0); }
    bool operator==(const Section&) const = default;
};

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
    /// Above 0 the rays are parallel, from the plane through the eye, and the picture is this high.
    double orthographic = 0;
    Section section;

    bool is_orthographic() const { return orthographic > 0; }
    bool operator==(const Camera&) const = default;
};

struct NamedCamera {
    std::string name;
    Camera camera;

    bool operator==(const NamedCamera&) const = default;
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

/// Of what the picture shows that far ahead of the eye.
double height_at(const Camera& camera, double depth);

/// The unit direction through a point of the picture, in pixels from its top left corner.
dvec3 direction_through(const Camera& camera, Size picture, const dvec2& point);

/// The stretch of a line that the camera sees, between `start` and `end` times `direction` from `origin`. It is empty
/// unless the end lies beyond the start.
struct Sightline {
    dvec3 origin;
    dvec3 direction;  ///< of unit length
    double start;
    double end;
};

Sightline sightline_through(const Camera& camera, Size picture, const dvec2& point);
/// The same through a point of the scene.
Sightline sightline_to(const Camera& camera, const dvec3& point);

/// Moves the camera, without turning it, until `bounds` fill a picture of that width over height.
Camera framed(Camera camera, const Bounds& bounds, double aspect);

/// Frames `bounds` from the front right, and a little above.
Camera default_camera(const Bounds& bounds, const dvec3& up, double aspect, double fov = Camera{}.fov);

}  // namespace gnomon
