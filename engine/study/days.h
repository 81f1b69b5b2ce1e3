#pragma once

#include <string>
#include <vector>

#include "engine/scene/light.h"
#include "engine/study/study.h"

namespace gnomon {

inline constexpr int most_days = 36'525;

Day day_of(const SunPlace& place);
/// Its clock stays as it is.
SunPlace on_day(SunPlace place, Day day);
/// As `parse_date` does. A date without a year has that of `near`.
Day parse_day(std::string_view text, Day near);
/// YYYY-MM-DD
std::string day_text(Day day);

/// Both ends count.
struct Days {
    Day first;
    Day last;

    int count() const { return static_cast<int>((last - first).count()) + 1; }
};

Days unchecked_days_of(const Study& study, const SunPlace& place);
/// Throws an `Error` if they run backward, or are too many.
Days days_of(const Study& study, const SunPlace& place);
/// One date, or two.
std::string days_text(const Days& days);
/// Sets the days from their texts, either of which may be empty. A last day without a year is the next one that there
/// is, so "1 Nov" to "28 Feb" is a winter.
void parse_days(std::string_view from, std::string_view to, const SunPlace& place, Study& study);
/// In minutes. By default it gives some 8,000 suns, or one a minute.
double step_of(const Study& study, const SunPlace& place);

/// In hours by the clock.
struct Spell {
    double from = 0;
    double to = 0;

    double hours() const { return to - from; }
};

/// The parts of that spell of the place's day in which the sun's middle is above the horizon.
std::vector<Spell> daylight_within(const Spell& spell, SunPlace place);

}  // namespace gnomon
