#pragma once

#include "engine/scene/pose.h"

// Exact bounds and areas, in the file's coordinates.
namespace gnomon {

/// Of each of those instances. `objects` have the edits, or are empty for none.
std::vector<Bounds> instance_bounds(const Geometry& geometry, const Pose& pose, std::span<const Object> objects,
                                    std::span<const uint32_t> instances);

/// Of those objects, whose numbers rise.
Bounds bounds_in(const Scene& scene, const Pose& pose, std::span<const uint32_t> objects);
/// Of all that are not hidden.
Bounds bounds_in(const Scene& scene, const Pose& pose);
/// Of all through the playhead's clip, at even steps. A camera that frames this can stand still while it plays.
Bounds bounds_over_clip(const Scene& scene);

/// What `bounds_of(scene)` has become, if it was `bounds` while those objects were as `before` has them. It seldom
/// needs to look at the others.
Bounds bounds_after(const Scene& scene, Bounds bounds, const std::map<uint32_t, Object>& before);

/// Of the triangles, hidden or not. `objects` are as above.
double area_in(const Geometry& geometry, const Pose& pose, std::span<const Object> objects);

}  // namespace gnomon
