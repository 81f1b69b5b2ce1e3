#pragma once

#include <vector>

#include "engine/scene/light.h"

namespace gnomon {

/// In degrees. The position is geometric, without atmospheric refraction.
struct SunPosition {
    double elevation;
    double azimuth;  ///< clockwise from north
};

SunPosition sun_position(const SunPlace& place);

/// The unit vector toward the sun in a world with that up.
dvec3 sun_direction(const SunPlace& place, const dvec3& zenith);

/// A light's unit direction, which for a placed sun is computed from its place and time.
dvec3 direction_of(const Light& light, const dvec3& zenith);

/// The times of that day, a minute apart, at which the sun's centre is above the horizon.
std::vector<double> daylight_minutes(const SunPlace& place);

}  // namespace gnomon
