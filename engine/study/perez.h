#pragma once

#include "engine/study/weather.h"

namespace gnomon {

/// The diffuse light of an hour in three parts, in W/m².
struct PerezSky {
    double dome = 0;         ///< on level ground, evenly from all of the sky
    double circumsolar = 0;  ///< from where the sun is, on a surface that faces it
    double horizon = 0;      ///< on a wall, from a line around the horizon. Under cloud it is negative
};

/// After Perez, Ineichen, Seals, Michalsky and Stewart, Solar Energy 44, 1990. The sun is so many degrees high.
PerezSky perez_sky(const Irradiance& row, double elevation, Day day);

}  // namespace gnomon
