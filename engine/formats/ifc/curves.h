#pragma once

#include <optional>

#include "engine/formats/ifc/step.h"
#include "engine/scene/math.h"

namespace gnomon::ifc {

/// Samples a curve of lines and arcs, in steps of at most 10 degrees. Returns nothing for any other entity.
std::optional<std::vector<dvec3>> sample_curve(const Value& curve, double radians_per_unit);

}  // namespace gnomon::ifc
