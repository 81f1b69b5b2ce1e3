#pragma once

#include <optional>
#include <string_view>

#include "engine/scene/math.h"

namespace gnomon::ifc {

/// The latitude and longitude of a point, given in metres east and north, in a reference system such as "EPSG:25832".
/// Returns nothing unless that is a UTM zone and the point lies in or near it.
std::optional<dvec2> place_in_utm(std::string_view system, const dvec2& point);

}  // namespace gnomon::ifc
