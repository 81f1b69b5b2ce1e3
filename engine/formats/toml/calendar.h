#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/scene/light.h"

namespace gnomon {

/// Takes the year, month and day from YYYY-MM-DD. False, with nothing changed, if there is no such day.
bool read_date(std::string_view text, SunPlace& place);
std::string date_text(const SunPlace& place);

/// The hours in HH:MM or HH:MM:SS, up to 24:00.
std::optional<double> hour_in(std::string_view text);
/// HH:MM, or nothing unless `hour_in` would give exactly this hour back.
std::optional<std::string> clock_text(double hour);

}  // namespace gnomon
