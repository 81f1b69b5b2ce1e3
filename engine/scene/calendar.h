#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/scene/light.h"

// Places, dates and times as people write them, for the window, the options and the scene file alike. Each parser takes
// the spellings that have one meaning. For any other it throws an `Error` that quotes the text and gives the cause.
namespace gnomon {

/// Sets the year, month and day. A date without a year keeps the place's year.
void parse_date(std::string_view text, SunPlace& place);
/// Returns hours, up to 24.
double parse_time(std::string_view text);
/// Returns hours east of Greenwich.
double parse_utc_offset(std::string_view text);

double parse_latitude(std::string_view text);
double parse_longitude(std::string_view text);
/// Returns the latitude and the longitude.
dvec2 parse_place(std::string_view text);

/// Such as "40.42° N, 3.70° W".
std::string place_text(const SunPlace& place);
/// Such as "north at 50°".
std::string north_text(const SunPlace& place);
/// YYYY-MM-DD
std::string date_text(const SunPlace& place);
/// HH:MM, to the nearest minute.
std::string time_text(double hour);
/// +HH:MM
std::string offset_text(double hours);
/// Such as "Europe/Madrid, UTC+02:00".
std::string clock_text(const SunPlace& place);
/// Such as "2026-06-21 14:30 (Europe/Madrid, UTC+02:00)".
std::string moment_text(const SunPlace& place);

}  // namespace gnomon
