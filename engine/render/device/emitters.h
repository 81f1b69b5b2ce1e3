#pragma once

#include <vector>

#include "engine/scene/scene.h"
#include "kernels/common/path_types.h"

namespace gnomon {

/// The emissive triangles and spheres that are not hidden, as kernels/lights/emitters.h samples them.
struct Emitters {
    shared::EmitterSet emitter_set{};
    std::vector<uint32_t> primitives;
    std::vector<float> cdf;
};

Emitters emitters_of(const Scene& scene);

}  // namespace gnomon
