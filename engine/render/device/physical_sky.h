// The clear sky of Preetham, Shirley and Smits, "A Practical Analytic Model for Daylight", 1999. It is drawn into an
// environment map, so that kernels read and sample it as they do a panorama.
#pragma once

#include "engine/scene/light.h"

namespace gnomon {

/// The direction toward the first sun, or the zenith if there is none. Both kinds of sky are lit from there.
dvec3 toward_sun_of_sky(const Lighting& lighting);

/// The horizontal direction under that sun, which lies at the centre of the sky's map.
dvec3 middle_of_sky(const Lighting& lighting);

/// All that the map depends on.
struct PhysicalSky {
    double sun_height = 1;  ///< the sine of its elevation
    double turbidity = 3;

    bool operator==(const PhysicalSky&) const = default;
};

/// The map is scaled so that an irradiance of 3, the default sun's, is 100,000 lux. Below the horizon it shows a grey
/// ground.
EnvironmentMap map_of(const PhysicalSky& sky);

inline bool is_read_from_map(const Environment& environment) {
    return environment.shown_kind() == EnvironmentKind::map || environment.kind == EnvironmentKind::physical;
}

}  // namespace gnomon
