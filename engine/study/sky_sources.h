// A study discretises the sky into directional sources: sun positions and sky patches. Each has the weights that it
// contributes to a surface from which it is visible.
#pragma once

#include <functional>

#include "engine/study/days.h"

namespace gnomon {

struct SkySource {
    dvec3 direction{0};  ///< of unit length
    double time = 0;     ///< the local time of a sun position, in hours
    double hours = 0;    ///< of direct sun, at any angle of incidence
    // These weights are for a surface that faces the source, and are multiplied by the cosine of incidence.
    double sky = 0;
    double beam = 0;  ///< in kWh/m²
    double diffuse = 0;
    double vsc = 0;  ///< of the illuminance that the CIE overcast sky gives to open ground
};

/// The unit vector that lies `turns` around the zenith, and whose elevation has the sine `height`.
dvec3 sky_direction(double turns, double height, const dvec3& zenith);

using SourceVisitor = std::function<void(const SkySource&)>;

// These functions do not store the sources, so their number costs no memory.

/// Visits the sun positions that count the hours of sun. Each day's daylight is divided into equal steps, so open
/// ground gets exactly the length of the day.
void for_each_sun(const Study& study, const SunPlace& place, const dvec3& zenith, const SourceVisitor& visit);
/// Visits the patches of the sky dome. With weather, also visits the sun positions that carry irradiation, and the
/// horizon band.
void for_each_sky_patch(const Study& study, const SunPlace& place, const dvec3& zenith, const SourceVisitor& visit);

}  // namespace gnomon
