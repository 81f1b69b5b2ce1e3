#pragma once

#include <filesystem>
#include <map>

#include "engine/study/days.h"

namespace gnomon {

/// The mean irradiance over an hour, in W/m².
struct Irradiance {
    double global = 0;   ///< global horizontal irradiance (GHI), which only checks the clock; NaN if missing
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
    double shift = 0;       ///< the minutes by which the rows are taken later, already included in `utc_offset`
    std::optional<double> given_shift;  ///< the user's choice of `shift`
    double fitted_shift = 0;            ///< the `shift` that clearly fits the sun, or else 0
    std::map<std::chrono::month_day, Hours> days;

    /// The station's place on that day, with the UTC offset of the rows.
    SunPlace place_on(Day day) const;
    /// The 28th of February stands in for a missing 29th. Throws an `Error` for any other missing day.
    const Hours& hours_of(Day day) const;
};

/// Shifts the rows by the given minutes, or else by those at which beam and diffuse clearly add up to the global
/// irradiance. Throws an `Error` if they add up at no shift, or if the shift is in doubt and none is given.
void set_shift(Weather& weather, std::optional<double> given);
/// Such as "shifted by +30 min to fit the sun". Empty if the rows are not shifted and need no shift.
std::string shift_text(const Weather& weather);
/// Throws an `Error` if the study's weather lacks one of its days, or if the station is too far from the place.
void require_weather_for(const Study& study, const SunPlace& place);

}  // namespace gnomon
