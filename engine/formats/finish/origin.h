#pragma once

#include <vector>

#include "engine/scene/math.h"

namespace gnomon {

/// The point from which a scene's positions are best measured in single precision; zero where that will do. `sample`
/// holds the bounds of some of its primitives, so that a stray one far from the others does not decide.
dvec3 origin_for(const Bounds& bounds, std::vector<Bounds> sample);

}  // namespace gnomon
