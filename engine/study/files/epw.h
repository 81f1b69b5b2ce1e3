#pragma once

#include "engine/study/weather.h"

namespace gnomon {

/// An EnergyPlus weather file, whose rows are made `shift` minutes later. Throws an `Error` that names the file, also
/// if its clock is wrong.
std::shared_ptr<const Weather> load_weather(const std::filesystem::path& file, double shift = 0);

/// The same from its bytes, and with no look at the clock.
Weather parse_epw(std::string_view bytes);

}  // namespace gnomon
