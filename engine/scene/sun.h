#pragma once

#include <vector>

#include "engine/scene/light.h"

namespace gnomon {

/// In degrees, as geometry has it: the air's refraction is left out.
struct SunPosition {
    double elevation;
    double azimuth;  ///< clockwise from north
};

SunPosition sun_position(const SunPlace& place);

/// The unit vector toward the sun in a world with that up.
dvec3 sun_direction(const SunPlace& place, const dvec3& zenith);

/// A light's `direction`, or what its place makes of it, of unit length.
dvec3 direction_of(const Light& light, const dvec3& zenith);

/// The times of that day, a minute apart, at which the sun's middle is above the horizon.
std::vector<double> daylight_minutes(const SunPlace& place);

}  // namespace gnomon
