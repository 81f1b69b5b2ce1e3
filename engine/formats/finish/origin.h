#pragma once

#include <vector>

#include "engine/scene/math.h"

namespace gnomon {

/// The origin that keeps the most precision when a scene's positions are stored as floats; zero if that is good enough.
/// `sample` holds the AABBs of some of the primitives, so that a distant outlier does not decide.
dvec3 origin_for(const Bounds& bounds, const std::vector<Bounds>& sample);

}  // namespace gnomon
