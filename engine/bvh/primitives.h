#pragma once

#include <map>

#include "engine/bvh/box.h"
#include "engine/bvh/levels.h"
#include "kernels/common/scene_types.h"

namespace gnomon {

// A scene's primitives as the device sees them: measured from the geometry's origin, in floats. The builders and the
// kernels both start from these values, and so agree to the last bit.

/// For each mesh and shift of its materials, other than 0, that an instance has: how far after the mesh's parts lie
/// their copies with those materials.
using PartShifts = std::map<std::pair<uint32_t, int32_t>, uint32_t>;

PartShifts part_shifts_of(const Scene& scene);

/// The geometry's parts, one for each sphere, and then the copies.
std::vector<shared::Part> device_parts(const Scene& scene, const Levels& levels, const PartShifts& shifts);

/// Whether faces that one has, back to back with the other's, are still so.
bool stay_together(const Object& a, const Object& b);
/// PART_STOPS_VIEW and PART_STOPS_LIGHT, as far as it does.
uint32_t stops_of(const Object& object);

/// Centre and radius.
vec4 device_sphere(const Geometry& geometry, const Sphere& sphere);
/// With their objects' edits.
std::vector<vec4> device_spheres(const Scene& scene);

/// Of a range's primitives, as they are stored.
Box box_of(const Scene& scene, const PrimitiveRange& range);

}  // namespace gnomon
