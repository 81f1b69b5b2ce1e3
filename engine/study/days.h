#pragma once

#include <string>
#include <vector>

#include "engine/scene/light.h"
#include "engine/study/study.h"

namespace gnomon {

inline constexpr int max_days = 36'525;

Day day_of(const SunPlace& place);
/// The same place and time of day, on another day. The UTC offset is not updated.
SunPlace on_day(SunPlace place, Day day);
/// Parses a date as `parse_date` does. A date without a year takes the year of `near`.
Day parse_day(std::string_view text, Day near);
/// YYYY-MM-DD
std::string day_text(Day day);

/// A range of days, including both ends.
struct Days {
    Day first;
    Day last;

    int count() const { return static_cast<int>((last - first).count()) + 1; }
};

Days unchecked_days_of(const Study& study, const SunPlace& place);
/// The study's days. Throws an `Error` if the range runs backward or is too long.
Days days_of(const Study& study, const SunPlace& place);
/// One date, or the first and the last date of a range.
std::string days_text(const Days& days);
/// Sets the study's days from two texts, either of which may be empty. A last day without a year is its next
/// occurrence, so "1 Nov" to "28 Feb" is a winter.
void parse_days(std::string_view from, std::string_view to, const SunPlace& place, Study& study);
/// The time step in minutes. The default gives about 8,000 sun positions, or one a minute for a short study.
double step_of(const Study& study, const SunPlace& place);

/// An interval of a day, in hours of local time.
struct TimeInterval {
    double from = 0;
    double to = 0;

    double hours() const { return to - from; }
};

/// The parts of an interval of the place's day in which the sun's centre is above the horizon.
std::vector<TimeInterval> daylight_within(const TimeInterval& interval, SunPlace place);

}  // namespace gnomon
