#pragma once

#include <vector>

#include "engine/scene/scene.h"
#include "kernels/common/scene_types.h"

namespace gnomon {

// A scene's primitives as the device sees them: measured from the geometry's origin, in floats. The builders and the
// kernels both start from these values, and so agree to the last bit.

/// The geometry's parts, and then one for each sphere.
std::vector<shared::Part> device_parts(const Scene& scene);

/// Centre and radius.
std::vector<vec4> device_spheres(const Scene& scene);

/// Whether a tree built for one serves the other.
bool same_shapes(const Scene& a, const Scene& b);

}  // namespace gnomon
