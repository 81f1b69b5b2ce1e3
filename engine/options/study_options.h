#pragma once

#include "engine/options/options.h"
#include "engine/study/sensors.h"

namespace gnomon {

/// Reads the weather file into the settings. Returns the options, with its station as the place if there is no other.
Options with_weather(Options options, Settings& settings);

/// Once the sun is placed.
void apply_study(const Options& options, const Scene& scene, Settings& settings);

/// `settings_from`, for a study of sensors. Throws if it has no place, or the scene lies on its side.
Settings settings_to_study(Options options, const Scene& scene);
/// From the file of points, or else on a grid.
Sensors sensors_from(const Options& options, const Scene& scene, const Settings& settings, bool with_tiles);

}  // namespace gnomon
