#include "engine/study/days.h"

#include <algorithm>

#include "engine/scene/calendar.h"
#include "engine/scene/sun.h"
#include "engine/support/error.h"

namespace gnomon {

Day day_of(const SunPlace& place) {
    return std::chrono::year(place.year) / place.month / place.day;
}

SunPlace on_day(SunPlace place, Day day) {
    const std::chrono::year_month_day date(day);
    place.year = static_cast<int>(date.year());
    place.month = static_cast<int>(static_cast<unsigned>(date.month()));
    place.day = static_cast<int>(static_cast<unsigned>(date.day()));
    return place;
}

Day parse_day(std::string_view text, Day near) {
    SunPlace place = on_day({}, near);
    parse_date(text, place);
    return day_of(place);
}

std::string day_text(Day day) {
    return date_text(on_day({}, day));
}

Days unchecked_days_of(const Study& study, const SunPlace& place) {
    const Day first = study.from.value_or(study.to.value_or(day_of(place)));
    return {first, study.to.value_or(first)};
}

Days days_of(const Study& study, const SunPlace& place) {
    const Days days = unchecked_days_of(study, place);
    if (days.count() < 1)
        fail("the last day, {}, comes before the first, {}", day_text(days.last), day_text(days.first));
    if (days.count() > max_days) fail("{} is over 100 years, which is the most for a study", days_text(days));
    return days;
}

std::string days_text(const Days& days) {
    return day_text(days.first) + (days.count() > 1 ? " to " + day_text(days.last) : "");
}

void parse_days(std::string_view from, std::string_view to, const SunPlace& place, Study& study) {
    Study parsed = study;
    parsed.from = from.empty() ? day_of(place) : parse_day(from, day_of(place));
    const Day next_year = day_of({.year = on_day({}, *parsed.from).year + 1});
    try {
        parsed.to = to.empty() ? parsed.from : parse_day(to, *parsed.from);
    } catch (const Error&) {
        parsed.to = parse_day(to, next_year);  // the next year may have a 29th of February
    }
    if (parsed.to < parsed.from) parsed.to = parse_day(to, next_year);
    days_of(parsed, place);
    study = std::move(parsed);
}

double step_of(const Study& study, const SunPlace& place) {
    return study.step > 0 ? study.step : std::min(std::ceil(days_of(study, place).count() / 12.0), 30.0);
}

std::vector<TimeInterval> daylight_within(const TimeInterval& interval, SunPlace place) {
    const auto is_up = [&](double hour) {
        place.hour = hour;
        return sun_position(place).elevation > 0;
    };
    // Scan for sunrise and sunset, and refine each by bisection. A day or a night that is shorter than a step may be
    // missed.
    constexpr double steps_per_hour = 12;
    const auto steps = static_cast<int>(std::ceil(interval.hours() * steps_per_hour));
    std::vector<TimeInterval> intervals;
    bool was_up = is_up(interval.from);
    if (was_up) intervals.push_back(interval);
    for (int step = 1; step <= steps; ++step) {
        double after = interval.from + interval.hours() * step / steps;
        if (is_up(after) == was_up) continue;
        for (double before = after - interval.hours() / steps; after - before > 1e-6;) {
            const double middle = (before + after) / 2;
            (is_up(middle) == was_up ? before : after) = middle;
        }
        was_up = !was_up;
        if (was_up) intervals.push_back({after, interval.to});
        if (!was_up) intervals.back().to = after;
    }
    return intervals;
}

}  // namespace gnomon
