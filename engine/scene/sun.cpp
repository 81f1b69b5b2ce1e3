#include "engine/scene/sun.h"

#include <algorithm>
#include <chrono>

#include "engine/scene/framing.h"

namespace gnomon {
namespace {

double sine(double degrees) {
    return std::sin(glm::radians(degrees));
}

double cosine(double degrees) {
    return std::cos(glm::radians(degrees));
}

/// The days since J2000, which is noon UTC on 1 January 2000.
double days_since_epoch(const SunPlace& place) {
    using namespace std::chrono;
    const sys_days date = year(place.year) / place.month / place.day;
    return static_cast<double>((date - sys_days(year(2000) / 1 / 1)).count()) +
           (place.hour - place.utc_offset - 12) / 24;
}

/// The direction toward the sun as (east, north, up). The formulas are the Astronomical Almanac's low-precision ones,
/// good to 0.01 degrees from 1950 to 2050 (see Michalsky, Solar Energy 40, 1988).
dvec3 local_direction(const SunPlace& place) {
    const double days = days_since_epoch(place);
    const double anomaly = 357.528 + 0.9856003 * days;
    const double longitude = 280.460 + 0.9856474 * days + 1.915 * sine(anomaly) + 0.020 * sine(2 * anomaly);
    const double obliquity = 23.439 - 4e-7 * days;
    const dvec3 equatorial(cosine(longitude), cosine(obliquity) * sine(longitude), sine(obliquity) * sine(longitude));

    const double sidereal = 280.46061837 + 360.98564736629 * days + place.longitude;
    const double meridian = equatorial.x * cosine(sidereal) + equatorial.y * sine(sidereal);
    return {equatorial.y * cosine(sidereal) - equatorial.x * sine(sidereal),
            equatorial.z * cosine(place.latitude) - meridian * sine(place.latitude),
            equatorial.z * sine(place.latitude) + meridian * cosine(place.latitude)};
}

}  // namespace

SunPosition sun_position(const SunPlace& place) {
    const dvec3 toward = local_direction(place);
    return {glm::degrees(std::asin(std::clamp(toward.z, -1.0, 1.0))),
            std::fmod(glm::degrees(std::atan2(toward.x, toward.y)) + 360, 360)};
}

dvec3 sun_direction(const SunPlace& place, const dvec3& zenith) {
    const Axes world = world_axes(zenith);
    const dvec3 north = north_direction(place.north, zenith);
    const dvec3 toward = local_direction(place);
    return toward.x * glm::cross(north, world.up) + toward.y * north + toward.z * world.up;
}

dvec3 direction_of(const Light& light, const dvec3& zenith) {
    return light.kind == LightKind::sun && light.place ? sun_direction(*light.place, zenith)
                                                       : glm::normalize(light.direction);
}

std::vector<double> daylight_minutes(const SunPlace& place) {
    std::vector<double> hours;
    SunPlace moment = place;
    for (int minute = 0; minute < 24 * 60; ++minute) {
        moment.hour = (minute + 0.5) / 60;
        if (local_direction(moment).z > 0) hours.push_back(moment.hour);
    }
    return hours;
}

}  // namespace gnomon
