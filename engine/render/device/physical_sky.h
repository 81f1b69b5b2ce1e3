// The clear sky of Preetham, Shirley and Smits, "A Practical Analytic Model for Daylight", 1999. It is drawn into an
// environment map, so that kernels read and sample it as they do a panorama.
#pragma once

#include "engine/scene/light.h"

namespace gnomon {

/// Toward the first sun, or else the zenith. Either kind of sky follows it.
dvec3 toward_sun_of_sky(const Lighting& lighting);

/// The level direction under that sun, which the map has at its middle.
dvec3 middle_of_sky(const Lighting& lighting);

/// All that the map depends on.
struct PhysicalSky {
    double sun_height = 1;  ///< the sine of its elevation
    double turbidity = 3;

    bool operator==(const PhysicalSky&) const = default;
};

/// An irradiance of 3, as the default sun has, stands for 100,000 lux. Under the horizon lies a grey ground.
EnvironmentMap map_of(const PhysicalSky& sky);

inline bool is_read_from_map(const Environment& environment) {
    return environment.shown_kind() == EnvironmentKind::map || environment.kind == EnvironmentKind::physical;
}

}  // namespace gnomon
