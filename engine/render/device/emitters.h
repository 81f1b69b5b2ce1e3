#pragma once

#include <vector>

#include "engine/render/device/device_scene.h"
#include "kernels/common/path_types.h"
#include "kernels/lights/light_tree_types.h"

namespace gnomon {

/// The emissive triangles and spheres that are not hidden, as kernels/lights/emitters.h samples them.
struct Emitters {
    std::vector<shared::Emitter> list;
    std::vector<shared::LightNode> tree;
    std::vector<float> cdf;  ///< by area, over the triangles of each entry that has several
};

Emitters emitters_of(const Scene& scene, const DeviceScene& uploaded);

}  // namespace gnomon
