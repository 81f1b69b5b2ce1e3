#pragma once

#include "engine/scene/pose.h"

// Exact bounds and areas, in the file's coordinates.
namespace gnomon {

/// Of each of those instances. `objects` have the edits, or are empty for none. `map` comes after those.
std::vector<Bounds> instance_bounds(const Geometry& geometry, const Pose& pose, std::span<const Object> objects,
                                    std::span<const uint32_t> instances, const dmat4& map = dmat4(1));

/// Of those objects, whose numbers rise.
Bounds bounds_in(const Scene& scene, const Pose& pose, std::span<const uint32_t> objects);
/// The same, as they would be after a further map. Of thousands of objects it takes each one's box, which is loose.
Bounds bounds_under(const dmat4& map, const Scene& scene, const Pose& pose, std::span<const uint32_t> objects);
/// Those that are not hidden.
std::vector<uint32_t> shown_objects(const Scene& scene);
/// Of all those.
Bounds bounds_in(const Scene& scene, const Pose& pose);
/// Even steps through the playhead's clip, or else the default pose.
std::vector<Pose> poses_over_clip(const Scene& scene);
/// Of all in those. A camera that frames this can stand still while it plays.
Bounds bounds_over_clip(const Scene& scene);

/// What `bounds_of(scene)` has become, if it was `bounds` while those objects were as `before` has them. It seldom
/// needs to look at the others.
Bounds bounds_after(const Scene& scene, Bounds bounds, const std::map<uint32_t, Object>& before);

/// Of the triangles, hidden or not. `objects` are as above.
double area_in(const Geometry& geometry, const Pose& pose, std::span<const Object> objects);

}  // namespace gnomon
