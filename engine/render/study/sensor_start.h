#pragma once

#include "engine/render/device/render_device.h"

namespace gnomon {

/// Gives the ray origin, in the device's coordinates, for a sensor on a surface.
class SensorStart {
public:
    SensorStart(const RenderDevice& device, const Settings& settings);

    /// The origin lies about a millimetre above the surface, because a point that the user typed may lie just under it.
    /// It is offset as far sideways, or a point in the plane of a wall would not see that wall.
    vec3 operator()(const dvec3& position, const dvec3& normal) const;

private:
    dvec3 origin_;
    dvec3 extent_;
    dvec3 aside_;
    double millimetre_;
};

}  // namespace gnomon
