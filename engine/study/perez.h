#pragma once

#include "engine/study/weather.h"

namespace gnomon {

/// An hour's diffuse irradiance, split into the three parts of the Perez model, in W/m².
struct PerezSky {
    double dome = 0;         ///< the isotropic part, on a horizontal surface
    double circumsolar = 0;  ///< from the sun's direction, on a surface that faces the sun
    double horizon = 0;      ///< the horizon band, on a vertical surface; negative under cloud
};

/// The model of Perez, Ineichen, Seals, Michalsky and Stewart, Solar Energy 44, 1990. `elevation` is the sun's, in
/// degrees.
PerezSky perez_sky(const Irradiance& row, double elevation, Day day);

}  // namespace gnomon
