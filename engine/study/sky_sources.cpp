#include "engine/study/sky_sources.h"

#include <numbers>

#include "engine/scene/camera.h"
#include "engine/scene/sun.h"
#include "engine/study/perez.h"

namespace gnomon {
namespace {

using std::numbers::pi;

constexpr int dome_patches = 1024;
constexpr int horizon_patches = 180;

/// Visits one sun position for each time step. `phase` is the position's fraction of its step. `visit` also gets the
/// number of steps.
void step_through(const TimeInterval& interval, double minutes, double phase, SunPlace place, const dvec3& zenith,
                  const std::function<void(SkySource, int)>& visit) {
    const int steps = std::max(static_cast<int>(std::ceil(interval.hours() * 60 / minutes - 1e-9)), 1);
    for (int step = 0; step < steps; ++step) {
        place.hour = interval.from + interval.hours() * (step + phase) / steps;
        visit({sun_direction(place, zenith), place.hour}, steps);
    }
}

/// Visits the sun positions of a day's weather, and adds the day's dome and horizon irradiation to `sums`.
void visit_weather(const Weather& weather, Day day, double minutes, double north, const dvec3& zenith,
                   const SourceVisitor& visit, PerezSky& sums) {
    // In a file that uses UTC, the station's local day is spread over two of the file's days.
    const auto ahead = static_cast<int>(std::lround(std::remainder(weather.longitude / 15 - weather.utc_offset, 24)));
    const int first_row = std::abs(ahead) > 3 ? -ahead : 0;
    for (int count = first_row; count < first_row + 24; ++count) {
        const Day own_day = day + std::chrono::days((count + 24) / 24 - 1);
        const int hour = (count + 24) % 24;
        const Irradiance& row = weather.hours_of(own_day).at(static_cast<size_t>(hour));
        if (row.beam == 0 && row.diffuse == 0) continue;
        SunPlace place = weather.place_on(own_day);
        place.north = north;
        // In the hours of sunrise and sunset, all of the beam irradiation arrived while the sun was up.
        const std::vector<TimeInterval> lit = daylight_within({hour + 0.0, hour + 1.0}, place);
        place.hour = lit.empty() ? hour + 0.5 : (lit.front().from + lit.front().to) / 2;
        const PerezSky sky = perez_sky(row, sun_position(place).elevation, own_day);
        sums.dome += sky.dome / 1000;
        sums.horizon += sky.horizon / 1000;
        if (lit.empty()) continue;
        step_through(lit.front(), minutes, 0.5, place, zenith, [&](SkySource sun, int steps) {
            sun.beam = row.beam / 1000 / steps;
            sun.diffuse = sky.circumsolar / 1000 / steps;
            visit(sun);
        });
    }
}

}  // namespace

dvec3 sky_direction(double turns, double height, const dvec3& zenith) {
    const Axes world = world_axes(zenith);
    const dvec3 horizontal = std::cos(2 * pi * turns) * world.right + std::sin(2 * pi * turns) * world.forward;
    return height * world.up + std::sqrt(1 - height * height) * horizontal;
}

void for_each_sun(const Study& study, const SunPlace& place, const dvec3& zenith, const SourceVisitor& visit) {
    const Days days = days_of(study, place);
    for (int index = 0; index < days.count(); ++index) {
        const SunPlace today = on_day(place, days.first + std::chrono::days(index));
        // Vary the phase by the golden ratio, or every day would make the same error at a shadow's edge.
        const double phase = std::fmod(0.5 + index * std::numbers::phi, 1);
        for (const TimeInterval& interval : daylight_within({0, 24}, today)) {
            step_through(interval, step_of(study, place), phase, today, zenith, [&](SkySource sun, int steps) {
                sun.hours = interval.hours() / steps;
                visit(sun);
            });
        }
    }
}

void for_each_sky_patch(const Study& study, const SunPlace& place, const dvec3& zenith, const SourceVisitor& visit) {
    PerezSky sums;
    if (study.weather) {
        require_weather_for(study, place);
        const Days days = days_of(study, place);
        for (Day day = days.first; day <= days.last; day += std::chrono::days(1))
            visit_weather(*study.weather, day, step_of(study, place), place.north, zenith, visit, sums);
    }
    // A Fibonacci lattice, whose points represent equal solid angles.
    for (int i = 0; i < dome_patches; ++i) {
        const double height = (i + 0.5) / dome_patches;
        // The overcast sky's luminance is (1 + 2 sin(elevation)) / 3 of the zenith's, and open ground gets 7 pi / 9.
        visit({.direction = sky_direction(i * std::numbers::phi, height, zenith),
               .sky = 2.0 / dome_patches,
               .diffuse = sums.dome * 2 / dome_patches,
               .vsc = 6 * (1 + 2 * height) / 7 / dome_patches});
    }
    // The horizon band is raised just enough to clear horizontal ground.
    constexpr double just_above = 1e-3;
    for (int i = 0; i < horizon_patches && sums.horizon != 0; ++i)
        visit({.direction = sky_direction((i + 0.5) / horizon_patches, just_above, zenith),
               .diffuse = sums.horizon * pi / horizon_patches});
}

}  // namespace gnomon
