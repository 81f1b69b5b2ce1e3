#pragma once

#include <string>

#include "engine/scene/math.h"
#include "engine/support/size.h"

namespace gnomon {

/// A clipping plane. Geometry on the side that its normal points to is not seen, but still casts shadows.
struct Section {
    dvec3 point{0};
    dvec3 normal{0};  ///< zero for no section

    bool cuts() const { return normal != dvec3(0); }
    bool operator==(const Section&) const = default;
};

/// Positions and lengths are in the file's own coordinates.
struct Camera {
    dvec3 eye{0, 0, 1};
    dvec3 target{0};
    dvec3 up{0, 1, 0};
    double fov = 45;  ///< vertical, in degrees
    // Depth of field, which applies only in path mode.
    double aperture = 0;  ///< the diameter of the lens
    double focus = 0;     ///< the focus distance; 0 focuses on the target
    /// The distance to the near clipping plane. A value suits only one viewpoint, so moving the eye resets it to 0.
    double near_clip = 0;
    /// The height of an orthographic view, whose rays start on the plane through the eye; 0 for a perspective view.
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

/// A right-handed orthonormal basis.
struct Axes {
    dvec3 right;
    dvec3 up;
    dvec3 forward;
};

/// The basis of a world with that up direction. For +Y it is +X, +Y and -Z; for +Z it is +X, +Z and +Y.
Axes world_axes(const dvec3& up);

/// The camera's basis. A camera that looks straight along its `up` gets the world's forward at the top of the picture.
Axes axes_of(const Camera& camera);

/// The height of the view frustum at that distance ahead of the eye.
double height_at(const Camera& camera, double depth);

/// The unit direction through a point of the picture, in pixels from its top left corner.
dvec3 direction_through(const Camera& camera, Size picture, const dvec2& point);

/// A camera ray, clipped by the near plane and the section to the distances from `start` to `end`. The interval is
/// empty unless `end` is greater than `start`.
struct Sightline {
    dvec3 origin;
    dvec3 direction;  ///< of unit length
    double start;
    double end;
};

Sightline sightline_through(const Camera& camera, Size picture, const dvec2& point);
/// The camera ray through a point of the scene.
Sightline sightline_to(const Camera& camera, const dvec3& point);

/// Moves the camera, without rotating it, until `bounds` fill a picture of that aspect ratio (width over height).
Camera framed(Camera camera, const Bounds& bounds, double aspect);

/// Frames `bounds` from the front right, and a little above.
Camera default_camera(const Bounds& bounds, const dvec3& up, double aspect, double fov = Camera{}.fov);

}  // namespace gnomon
