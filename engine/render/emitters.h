#pragma once

#include <vector>

#include "engine/scene/scene.h"
#include "kernels/path_types.h"

namespace gnomon {

/// The glowing triangles and spheres that are not hidden, as kernels/emitters.h draws them.
struct Emitters {
    shared::Glow glow{};
    std::vector<uint32_t> primitives;
    std::vector<float> totals;
};

Emitters emitters_of(const Scene& scene);

}  // namespace gnomon
