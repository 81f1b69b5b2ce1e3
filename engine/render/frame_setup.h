#pragma once

#include "engine/render/settings.h"
#include "kernels/frame_types.h"

namespace gnomon {

// Settings, as the kernels take them. `origin` is the geometry's.

/// The first sample of the whole picture, through the middle of each pixel and of each light.
shared::Frame frame_for(const Settings& settings, const dvec3& origin, Size picture);

shared::Light device_light(const Light& light, const dvec3& origin);

shared::Look look_for(const Settings& settings, const Bounds& scene, uint32_t samples);

}  // namespace gnomon
