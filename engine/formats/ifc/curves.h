#pragma once

#include <optional>

#include "engine/formats/ifc/step.h"
#include "engine/scene/math.h"

namespace gnomon::ifc {

/// Points along a curve of lines and arcs, with a step of at most 10 degrees. Nothing for any other entity.
std::optional<std::vector<dvec3>> sample_curve(const Value& curve, double radians_per_unit);

}  // namespace gnomon::ifc
