#include "engine/study/weather.h"

#include "engine/scene/calendar.h"
#include "engine/scene/sun.h"
#include "engine/support/error.h"

#include <algorithm>
#include <cmath>

namespace gnomon {
namespace {

/// The closure error: the fraction by which beam and diffuse miss the global irradiance, if the rows were `minutes`
/// later. Rows without a global irradiance do not count.
double closure_error(const Weather& weather, double minutes) {
    double missed = 0;
    double all = 0;
    for (const auto& [date, hours] : weather.days) {
        SunPlace place = weather.place_on(std::chrono::year(2024) / date);
        for (size_t hour = 0; hour < hours.size(); ++hour) {
            const Irradiance& row = hours[hour];
            if (std::isnan(row.global)) continue;
            place.hour = static_cast<double>(hour) + 0.5 + minutes / 60;
            const double sin_elevation = row.beam > 0 ? std::sin(glm::radians(sun_position(place).elevation)) : 0;
            missed += std::abs(row.diffuse + row.beam * std::max(sin_elevation, 0.0) - row.global);
            all += row.global;
        }
    }
    // Some programs fill the column with zeros.
    return all > 0 ? missed / all : 0;
}

struct ShiftFit {
    int minutes = 0;
    double error = 0;
    double rival_error = HUGE_VAL;  ///< the lowest of the shifts that are more than an hour away
};

/// Searches the whole day by half hours, and then around the best of those by five minutes.
ShiftFit best_shift(const Weather& weather) {
    constexpr int day = 1440;
    std::vector<std::pair<double, int>> errors;
    for (int minutes = -day / 2; minutes < day / 2; minutes += 30)
        errors.emplace_back(closure_error(weather, minutes), minutes);
    const int coarse = std::min_element(errors.begin(), errors.end())->second;
    for (int minutes = coarse - 25; minutes <= coarse + 25; minutes += 5)
        errors.emplace_back(closure_error(weather, minutes), minutes);
    const auto best = std::min_element(errors.begin(), errors.end());
    ShiftFit fit{best->second, best->first};
    for (const auto& [error, minutes] : errors) {
        if (std::abs(std::remainder(minutes - fit.minutes, day)) > 60)
            fit.rival_error = std::min(fit.rival_error, error);
    }
    return fit;
}

/// The shift that clearly fits, or else 0. With `may_doubt`, an unclear fit is no error.
double fitting_shift(const Weather& weather, bool may_doubt) {
    // Correct files have a closure error under 1%, and a shift of half an hour adds 2% or more.
    constexpr double acceptable_error = 0.02;
    constexpr double max_clear_error = 0.05;
    constexpr double max_error = 0.1;
    const double unshifted_error = closure_error(weather, 0);
    if (unshifted_error < acceptable_error) return 0;
    const ShiftFit fit = best_shift(weather);
    const bool improves = fit.error < unshifted_error / 2;
    if (improves && fit.error < max_clear_error && fit.rival_error > std::max(2 * fit.error, acceptable_error))
        return fit.minutes;
    const std::string fault = fmt::format("beam and diffuse miss the global by {:.0f}%", 100 * unshifted_error);
    if (fit.error > max_error)
        fail("{}, and no other clock mends that. Check the place in its first line, and its columns", fault);
    if (may_doubt || (!improves && unshifted_error <= max_error)) return 0;
    fail(
        "{}, so its clock may be wrong, but no one shift clearly fits. The best is {} minutes, which leaves {:.0f}%; "
        "give that or another with --weather-shift",
        fault, fit.minutes, 100 * fit.error);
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

void set_shift(Weather& weather, std::optional<double> given) {
    weather.given_shift = given;
    weather.fitted_shift = fitting_shift(weather, given.has_value());
    weather.shift = given.value_or(weather.fitted_shift);
    weather.utc_offset -= weather.shift / 60;
}

std::string shift_text(const Weather& weather) {
    const std::string taken = weather.shift == 0 ? "not shifted" : fmt::format("shifted by {:+g} min", weather.shift);
    if (weather.fitted_shift == 0) return weather.shift == 0 ? "" : taken;
    if (weather.shift == weather.fitted_shift) return taken + " to fit the sun";
    return fmt::format("{}, though {:+g} min fits the sun", taken, weather.fitted_shift);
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
