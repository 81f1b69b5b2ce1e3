#pragma once

#include "engine/render/device/render_device.h"

namespace gnomon {

/// Where the rays of a point on a surface start, in the device's coordinates.
class SensorStart {
public:
    SensorStart(const RenderDevice& device, const Settings& settings);

    /// About a millimetre off the surface, as a point that was typed may lie just under it. It is as far to one side,
    /// or a point in the plane of a wall would not see that wall.
    vec3 operator()(const dvec3& position, const dvec3& normal) const;

private:
    dvec3 origin_;
    dvec3 extent_;
    dvec3 aside_;
    double millimetre_;
};

}  // namespace gnomon
