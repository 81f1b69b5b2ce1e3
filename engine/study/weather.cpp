#include "engine/study/weather.h"

#include "engine/scene/calendar.h"
#include "engine/scene/sun.h"
#include "engine/support/error.h"

#include <algorithm>
#include <cmath>

namespace gnomon {
namespace {

/// The closure error: the fraction by which beam and diffuse miss the global irradiance, if the rows were `minutes`
/// later.
double closure_error(const Weather& weather, double minutes) {
    double missed = 0;
    double all = 0;
    for (const auto& [date, hours] : weather.days) {
        SunPlace place = weather.place_on(std::chrono::year(2024) / date);
        for (size_t hour = 0; hour < hours.size(); ++hour) {
            const Irradiance& row = hours[hour];
            place.hour = static_cast<double>(hour) + 0.5 + minutes / 60;
            const double sin_elevation = row.beam > 0 ? std::sin(glm::radians(sun_position(place).elevation)) : 0;
            missed += std::abs(row.diffuse + row.beam * std::max(sin_elevation, 0.0) - row.global);
            all += row.global;
        }
    }
    return missed > 0 ? missed / all : 0;
}

}  // namespace

SunPlace Weather::place_on(Day day) const {
    return on_day({.latitude = latitude, .longitude = longitude, .utc_offset = utc_offset}, day);
}

const Weather::Hours& Weather::hours_of(Day day) const {
    using namespace std::chrono;
    const year_month_day date(day);
    const month_day wanted(date.month(), date.day());
    auto found = days.find(wanted);
    if (found == days.end() && wanted == February / 29) found = days.find(February / 28);
    if (found == days.end()) fail("{} has no weather for {}", file.string(), day_text(day));
    return found->second;
}

void require_right_clock(const Weather& weather) {
    // Correct files have a closure error under 1%, and a shift of half an hour adds 2% or more.
    constexpr double acceptable_error = 0.02;
    constexpr double max_error = 0.1;
    const double unshifted_error = closure_error(weather, 0);
    if (unshifted_error < acceptable_error) return;
    std::pair<double, int> best(unshifted_error, 0);
    for (int minutes = -720; minutes <= 720; minutes += 10)
        best = std::min(best, {closure_error(weather, minutes), minutes});
    const std::string fault = fmt::format("beam and diffuse miss the global by {:.0f}%", 100 * unshifted_error);
    if (best.first < std::min(unshifted_error / 2, max_error)) {
        fail(
            "{}, so its clock is wrong. They add up if the rows are {} minutes {}; to take them so, shift the weather "
            "by {:g} minutes (--weather-shift)",
            fault, std::abs(best.second), best.second < 0 ? "earlier" : "later", weather.shift + best.second);
    }
    if (unshifted_error > max_error)
        fail("{}, and no other clock mends that. Check the place in its first line, and its columns", fault);
}

void require_weather_for(const Study& study, const SunPlace& place) {
    const Weather& weather = *study.weather;
    const Days days = days_of(study, place);
    for (Day day = days.first; day <= days.last; day += std::chrono::days(1)) weather.hours_of(day);
    constexpr double max_distance_km = 500;
    const dvec2 a = glm::radians(dvec2(weather.latitude, weather.longitude));
    const dvec2 b = glm::radians(dvec2(place.latitude, place.longitude));
    const double cosine = std::sin(a.x) * std::sin(b.x) + std::cos(a.x) * std::cos(b.x) * std::cos(a.y - b.y);
    if (const double km = 6371 * std::acos(std::clamp(cosine, -1.0, 1.0)); km > max_distance_km) {
        fail("{} is the weather of {}, which is {:.0f} km from {}; it may be {} km at most", weather.file.string(),
             place_text(weather.place_on({})), km, place_text(place), max_distance_km);
    }
}

}  // namespace gnomon
