#pragma once

#include <optional>

#include "engine/formats/ifc/step.h"
#include "engine/scene/math.h"

namespace gnomon::ifc {

/// An outline followed by its holes. No ring repeats its first point.
using Profile = std::vector<std::vector<dvec3>>;

/// Reads a profile that is bounded by curves, or a standard parametric section without its fillets and slopes. Returns
/// nothing for any other entity.
std::optional<Profile> read_profile(const Value& profile, double radians_per_unit);

}  // namespace gnomon::ifc
