#pragma once

#include <span>

#include "engine/scene/scene.h"
#include "engine/study/sensors.h"

namespace gnomon {

/// Spreads sensors over those objects, about so far apart, and together they have all of their area. A flat face gets
/// level rows of equal cells, and facets that are much smaller than a cell share a sensor. Throws an `Error` at once if
/// there would be too many. A spacing of 0 takes a round one that gives some thousands. `names` are of all
/// objects, in place of their own.
Sensors grid_over(const Scene& scene, std::span<const uint32_t> objects, double spacing, const dvec3& zenith,
                  bool with_tiles, std::span<const std::string> names = {});

/// Gives each point a small square, to be drawn by.
void add_tiles_to_points(Sensors& sensors, double scene_size, const dvec3& zenith);

}  // namespace gnomon
