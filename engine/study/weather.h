#pragma once

#include <filesystem>
#include <map>

#include "engine/study/days.h"

namespace gnomon {

/// In W/m², as the mean of an hour.
struct Irradiance {
    double global = 0;   ///< on level ground
    double beam = 0;     ///< on a surface that faces the sun
    double diffuse = 0;  ///< on level ground
};

/// A year of hours at a station. It stands for any year.
struct Weather {
    /// From 0:00 to 1:00, and so on.
    using Hours = std::array<Irradiance, 24>;

    std::filesystem::path file;
    std::string station;
    double latitude = 0;
    double longitude = 0;
    double utc_offset = 0;  ///< of the clock that the hours go by
    double shift = 0;       ///< the minutes by which the user has made them later, which `utc_offset` holds too
    std::map<std::chrono::month_day, Hours> days;

    /// The station, by that clock.
    SunPlace place_on(Day day) const;
    /// The 28th of February stands in for the 29th. Throws an `Error` for any other day that it lacks.
    const Hours& hours_of(Day day) const;
};

/// Throws an `Error` unless beam and diffuse add up to the global, which they do only by the right clock.
void require_right_clock(const Weather& weather);
/// Throws an `Error` if the study's weather lacks one of its days, or is from too far away to have the place's sun.
void require_weather_for(const Study& study, const SunPlace& place);

}  // namespace gnomon
