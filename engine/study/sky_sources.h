// A study sees the sky as a list of directions, each with what it gives to a surface that sees it.
#pragma once

#include <functional>

#include "engine/study/days.h"

namespace gnomon {

struct SkySource {
    dvec3 direction{0};  ///< of unit length
    double time = 0;     ///< a sun's hour by the clock
    double hours = 0;    ///< of direct sun, at whatever angle it comes
    // These are for a surface that faces it, and fall with the cosine.
    double sky = 0;
    double beam = 0;  ///< in kWh/m²
    double diffuse = 0;
};

using SourceVisitor = std::function<void(const SkySource&)>;

// None of these keeps the list, so its length costs no memory.

/// The suns that count the hours. Each day's daylight is cut into equal steps, so open ground gets it exactly.
void for_each_sun(const Study& study, const SunPlace& place, const dvec3& zenith, const SourceVisitor& visit);
/// The dome, and with weather its suns and its horizon.
void for_each_glow(const Study& study, const SunPlace& place, const dvec3& zenith, const SourceVisitor& visit);

}  // namespace gnomon
