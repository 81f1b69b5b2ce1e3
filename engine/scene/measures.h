#pragma once

#include "engine/scene/pose.h"

// Exact bounds and areas, in the file's coordinates.
namespace gnomon {

/// The AABB of each of `instances`. `objects` hold the user's edits, and may be empty for none. `map` is a further
/// transform, applied after the edits.
std::vector<Bounds> instance_bounds(const Geometry& geometry, const Pose& pose, std::span<const Object> objects,
                                    std::span<const uint32_t> instances, const dmat4& map = dmat4(1));

/// The AABB of `objects`, which must be sorted.
Bounds bounds_in(const Scene& scene, const Pose& pose, std::span<const uint32_t> objects);
/// The AABB of `objects` after the further transform `map`. For thousands of objects it transforms each object's AABB,
/// which gives looser bounds.
Bounds bounds_under(const dmat4& map, const Scene& scene, const Pose& pose, std::span<const uint32_t> objects);
/// The objects that are not hidden.
std::vector<uint32_t> shown_objects(const Scene& scene);
/// The AABB of all objects that are not hidden.
Bounds bounds_in(const Scene& scene, const Pose& pose);
/// Poses at equal time steps through the playhead's clip, or the default pose if there is no playhead.
std::vector<Pose> poses_over_clip(const Scene& scene);
/// The AABB of the scene over all poses of `poses_over_clip`. A camera that frames it can stand still while the clip
/// plays.
Bounds bounds_over_clip(const Scene& scene);

/// Updates the scene's AABB after an edit. `bounds` was `bounds_of(scene)` while the edited objects were as in
/// `before`. The other objects seldom need to be visited.
Bounds bounds_after(const Scene& scene, Bounds bounds, const std::map<uint32_t, Object>& before);

/// The area of all triangles, hidden or not. `objects` are as in `instance_bounds`.
double area_in(const Geometry& geometry, const Pose& pose, std::span<const Object> objects);

}  // namespace gnomon
