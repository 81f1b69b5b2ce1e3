#pragma once

#include <vector>

#include "engine/render/device/device_scene.h"
#include "kernels/common/path_types.h"

namespace gnomon {

/// The emissive triangles and spheres that are not hidden, as kernels/lights/emitters.h samples them.
struct Emitters {
    shared::EmitterSet emitter_set{};
    std::vector<shared::Emitter> list;
    /// Over the list, and then those within its entries.
    std::vector<float> cdf;
};

Emitters emitters_of(const Scene& scene, const DeviceScene& uploaded);

}  // namespace gnomon
