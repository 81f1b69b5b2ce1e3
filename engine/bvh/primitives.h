#pragma once

#include <map>

#include "engine/bvh/box.h"
#include "engine/bvh/levels.h"
#include "kernels/common/scene_types.h"

namespace gnomon {

// A scene's primitives as the device sees them: measured from the geometry's origin, in floats. The builders and the
// kernels both start from these values, and so agree to the last bit.

/// For each pair of a mesh and a non-zero material shift that some instance has: the offset from the mesh's parts to
/// their copies with those materials.
using PartShifts = std::map<std::pair<uint32_t, int32_t>, uint32_t>;

PartShifts part_shifts_of(const Scene& scene);

/// The geometry's parts, one for each sphere, and then the copies.
std::vector<shared::Part> device_parts(const Scene& scene, const Levels& levels, const PartShifts& shifts);

/// Whether faces of `a` that were back to back with faces of `b` are still so after the objects' edits.
bool stay_together(const Object& a, const Object& b);
/// The object's visibility mask: PART_STOPS_VIEW if camera rays hit it, and PART_STOPS_LIGHT if shadow rays do.
uint32_t stops_of(const Object& object);

/// Centre and radius.
vec4 device_sphere(const Geometry& geometry, const Sphere& sphere);
/// All spheres, with their objects' edits applied.
std::vector<vec4> device_spheres(const Scene& scene);

/// The bounding box of a range's primitives, as they are stored.
Box box_of(const Scene& scene, const PrimitiveRange& range);

}  // namespace gnomon
