#pragma once

#include "engine/study/weather.h"

namespace gnomon {

/// Loads an EnergyPlus weather (EPW) file, and shifts its rows `shift` minutes later, or else by what fits the sun.
/// Throws an `Error` that names the file if it is invalid or its clock is in doubt.
std::shared_ptr<const Weather> load_weather(const std::filesystem::path& file, std::optional<double> shift = {});

/// Parses an EPW file's bytes, without checking its clock.
Weather parse_epw(std::string_view bytes);

}  // namespace gnomon
