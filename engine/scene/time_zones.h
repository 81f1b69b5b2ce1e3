#pragma once

#include <string>
#include <string_view>

#include "engine/scene/light.h"

namespace gnomon {

/// That of the nearest town or, far out at sea, a ship's.
std::string zone_at(double latitude, double longitude);

/// The zone database's own spelling of a name that may be in any letter case. Throws an `Error` if there is no such
/// zone.
std::string parse_zone(std::string_view text);

/// Brings `zone` and `utc_offset` into line with the place's clock, after any change to it. Throws an `Error` if the
/// zone database is missing.
void set_clock(SunPlace& place);

}  // namespace gnomon
