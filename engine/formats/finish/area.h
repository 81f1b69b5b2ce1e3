#pragma once

#include "engine/scene/math.h"

namespace gnomon {

/// Whether three finite points are not collinear. The predicate is exact.
bool has_area(const dvec3& a, const dvec3& b, const dvec3& c);

}  // namespace gnomon
