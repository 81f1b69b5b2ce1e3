#pragma once

#include <optional>

#include "engine/formats/ifc/step.h"
#include "engine/scene/math.h"

namespace gnomon::ifc {

/// An outline and then its holes. None repeats its first point.
using Profile = std::vector<std::vector<dvec3>>;

/// Of an area that is bounded by curves, or is one of the usual sections, without its fillets and slopes. Nothing for
/// any other entity.
std::optional<Profile> read_profile(const Value& profile, double radians_per_unit);

}  // namespace gnomon::ifc
