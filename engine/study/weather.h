#pragma once

#include <filesystem>
#include <map>

#include "engine/study/days.h"

namespace gnomon {

/// The mean irradiance over an hour, in W/m².
struct Irradiance {
    double global = 0;   ///< global horizontal irradiance (GHI)
    double beam = 0;     ///< direct normal irradiance (DNI)
    double diffuse = 0;  ///< diffuse horizontal irradiance (DHI)
};

/// A year of hourly data from a weather station. It is used for any calendar year.
struct Weather {
    /// From 0:00 to 1:00, and so on.
    using Hours = std::array<Irradiance, 24>;

    std::filesystem::path file;
    std::string station;
    double latitude = 0;
    double longitude = 0;
    double utc_offset = 0;  ///< of the clock that the rows use
    double shift = 0;       ///< the user's time shift in minutes, which is already included in `utc_offset`
    std::map<std::chrono::month_day, Hours> days;

    /// The station's place on that day, with the UTC offset of the rows.
    SunPlace place_on(Day day) const;
    /// The 28th of February stands in for a missing 29th. Throws an `Error` for any other missing day.
    const Hours& hours_of(Day day) const;
};

/// Throws an `Error` unless beam and diffuse add up to the global irradiance, which they do only if the clock is right.
void require_right_clock(const Weather& weather);
/// Throws an `Error` if the study's weather lacks one of its days, or if the station is too far from the place.
void require_weather_for(const Study& study, const SunPlace& place);

}  // namespace gnomon
