#pragma once

#include <span>

#include "engine/scene/scene.h"
#include "engine/study/sensors.h"

namespace gnomon {

/// Covers `objects` with sensors about `spacing` apart, whose areas add up to the objects' area. A flat face gets
/// horizontal rows of equal cells, and facets that are much smaller than a cell share a sensor. Throws an `Error` at
/// once if there would be too many sensors. A spacing of 0 picks a round spacing that gives some thousands of sensors,
/// and a finer one for each object that would get too few.
/// `names`, if given, has a name for every object in the scene, which replaces its own.
Sensors grid_over(const Scene& scene, std::span<const uint32_t> objects, double spacing, const dvec3& zenith,
                  bool with_tiles, std::span<const std::string> names = {});

/// `counted` is what is left of a grid without the faces that do not count. If it is a default grid in which some
/// objects kept too few sensors, such as a beam of which only the end is outdoors, returns a whole grid that is finer
/// on those.
std::optional<Sensors> refined_grid(const Scene& scene, const Sensors& counted, const dvec3& zenith);

/// Gives each point sensor a small square tile, so that it can be drawn.
void add_tiles_to_points(Sensors& sensors, double scene_size, const dvec3& zenith);

}  // namespace gnomon
