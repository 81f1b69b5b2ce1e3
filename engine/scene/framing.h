// Framing objects with a camera, and the standard views from each side.
#pragma once

#include "engine/scene/pose.h"

namespace gnomon {

enum class Side : uint8_t { top, front, back, left, right, bottom };

inline constexpr std::array<std::string_view, 6> side_names{"top", "front", "back", "left", "right", "bottom"};

/// The horizontal unit vector that lies `degrees` clockwise, as seen from above, from the world's forward.
dvec3 north_direction(double degrees, const dvec3& zenith);
/// The inverse of `north_direction` for a site, to a millionth of a degree. It is 0 if there is no site.
double north_degrees(const std::optional<Site>& site, const dvec3& zenith);

/// Orbits the camera around its target until it looks straight at that side. The front view looks along the world's
/// forward. In the top and bottom views, north is up.
Camera looking_from(Side side, Camera camera, const dvec3& zenith, double north);

/// Moves the camera, without rotating it, until the objects' geometry fills a picture of that aspect ratio, allowing
/// for all of the poses. `objects` must be sorted. `framed` fits their AABB instead, which can leave most of the
/// picture empty.
Camera framed_closely(Camera camera, const Scene& scene, std::span<const Pose> poses, std::span<const uint32_t> objects,
                      double aspect);
/// Frames all visible objects over the whole of the playhead's clip.
Camera framed_closely(const Camera& camera, const Scene& scene, double aspect);

/// Switches between perspective and orthographic, and keeps the height of the view at the target's depth.
Camera with_other_projection(Camera camera);

}  // namespace gnomon
