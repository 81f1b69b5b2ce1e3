#pragma once

#include "engine/options/options.h"
#include "engine/study/sensors.h"

namespace gnomon {

/// Reads the weather file into the settings. Returns the options, with the weather station or else the building's site
/// as the place, if one is needed and no other is given.
Options with_default_place(Options options, Settings& settings);

/// Call this after the sun is placed.
void apply_study(const Options& options, const Scene& scene, Settings& settings);

/// Throws a `UsageError` that asks which way is up, if no option says so and the scene lies on its side.
void require_upright(const Options& options, const Scene& scene);

/// Like `settings_from`, for a study with sensors. Throws if the sun has no place, or the scene lies on its side.
Settings settings_to_study(Options options, const Scene& scene);
/// Reads the sensors from the file of points, or else spreads them on a grid.
Sensors sensors_from(const Options& options, const Scene& scene, const Settings& settings, bool with_tiles);

}  // namespace gnomon
