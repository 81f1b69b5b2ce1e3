#pragma once

#include "engine/render/settings.h"
#include "kernels/common/frame_types.h"

namespace gnomon {

// These convert settings to the structs that the kernels take. `origin` is the geometry's, and `bounds` are the
// scene's.

/// The frame of the whole picture's first sample, which aims at the centre of each pixel and of each light.
shared::Frame frame_for(const Settings& settings, View view, const dvec3& origin, const Bounds& bounds, Size picture);

shared::Light device_light(const Light& light, const dvec3& zenith, const dvec3& origin);

/// The light that the debugging views show. Null if there are no lights.
const Light* chosen_light(const Settings& settings);

/// The sun of a study: the chosen light if that is a sun with a geographic place, or else the first such sun.
const Light* placed_sun(const Settings& settings);

/// The place of `placed_sun`, or Greenwich if there is none.
SunPlace place_of_sun(const Settings& settings);

/// The factor on the colours of unlit materials. It undoes the part of the exposure that compensates for lights in lux
/// or candela, because those lights do not brighten unlit materials.
float unlit_scale(const Settings& settings, const Bounds& bounds);

}  // namespace gnomon
