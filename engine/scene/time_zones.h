#pragma once

#include <string>
#include <string_view>

#include "engine/scene/light.h"

namespace gnomon {

/// The time zone of the nearest town or, far out at sea, the nautical time zone.
std::string zone_at(double latitude, double longitude);

/// Returns the zone database's spelling of a zone's name, which may be given in any letter case. Throws an `Error` if
/// there is no such zone.
std::string parse_zone(std::string_view text);

/// Updates `zone` and `utc_offset` according to `clock`. Call it after any change to the place. Throws an `Error` if
/// the zone database is missing.
void set_clock(SunPlace& place);

}  // namespace gnomon
