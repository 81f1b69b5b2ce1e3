#pragma once

#include "engine/render/settings.h"
#include "kernels/frame_types.h"

namespace gnomon {

// Settings, as the kernels take them. `origin` is the geometry's, and `bounds` are the scene's.

/// The first sample of the whole picture, through the middle of each pixel and of each light.
shared::Frame frame_for(const Settings& settings, View view, const dvec3& origin, const Bounds& bounds, Size picture);

shared::Light device_light(const Light& light, const dvec3& zenith, const dvec3& origin);

/// For how long the sun of the `sun-hours` view is up: the chosen light if that is a sun with a place, or else the
/// first that is.
double day_hours(const Settings& settings);

/// That sun, at the time of day of a sample. Any number of samples from the first on spread evenly over its day.
Light sun_of_sample(const Settings& settings, uint32_t sample);

}  // namespace gnomon
