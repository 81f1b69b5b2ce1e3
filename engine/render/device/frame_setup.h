#pragma once

#include "engine/render/settings.h"
#include "kernels/common/frame_types.h"

namespace gnomon {

// Settings, as the kernels take them. `origin` is the geometry's, and `bounds` are the scene's.

/// The first sample of the whole picture, through the middle of each pixel and of each light.
shared::Frame frame_for(const Settings& settings, View view, const dvec3& origin, const Bounds& bounds, Size picture);

shared::Light device_light(const Light& light, const dvec3& zenith, const dvec3& origin);

/// The one that views are about. Null if there are none.
const Light* chosen_light(const Settings& settings);

/// The sun of a study: the chosen light if that is a sun with a place, or else the first that is.
const Light* placed_sun(const Settings& settings);

/// Its place, or else Greenwich.
SunPlace place_of_sun(const Settings& settings);

/// What unlit materials' colours are multiplied by. It undoes the exposure as far as that makes up for lights in lux or
/// candela, from which those colours get nothing.
float unlit_scale(const Settings& settings, const Bounds& bounds);

}  // namespace gnomon
