// Pointing a camera at things.
#pragma once

#include "engine/scene/pose.h"

namespace gnomon {

enum class Side : uint8_t { top, front, back, left, right, bottom };

inline constexpr std::array<std::string_view, 6> side_names{"top", "front", "back", "left", "right", "bottom"};

/// The level unit vector that lies so many degrees clockwise, seen from above, from the world's forward.
dvec3 north_direction(double degrees, const dvec3& zenith);

/// Swings the camera around its target until it looks at it squarely from that side. The front looks along the world's
/// forward. From the top and the bottom, north is up.
Camera looking_from(Side side, Camera camera, const dvec3& zenith, double north);

/// Moves the camera, without turning it, until those objects themselves fill a picture of that width over height in all
/// of the poses. Their numbers rise. `framed` does so for their box, which leaves most of the picture empty.
Camera framed_closely(Camera camera, const Scene& scene, std::span<const Pose> poses, std::span<const uint32_t> objects,
                      double aspect);
/// For all that shows, through the playhead's clip.
Camera framed_closely(const Camera& camera, const Scene& scene, double aspect);

/// The other projection, with as much in the picture at the target's depth.
Camera with_other_projection(Camera camera);

}  // namespace gnomon
