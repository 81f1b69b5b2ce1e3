#pragma once

#include "engine/compute/buffer.h"
#include "engine/scene/light.h"
#include "kernels/common/path_types.h"

namespace gnomon {

/// An environment map on a device, with the tables for importance sampling it.
struct DeviceMap {
    DeviceMap() = default;
    /// A map that is too large for the device is halved until it fits.
    DeviceMap(const Context& context, std::shared_ptr<const EnvironmentMap> map);

    std::shared_ptr<const EnvironmentMap> source;
    Size size;
    Buffer<vec4> texels;  ///< preceded by MAP_AMBIENT_TEXELS ambient terms
    Size grid;
    Buffer<float> cdf;  ///< the conditional CDF of each row of the grid, then the marginal CDF of the rows
    float mean_luminance = 0;
    std::vector<Light> suns;  ///< as `find_suns` gives them
};

}  // namespace gnomon
