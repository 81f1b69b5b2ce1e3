#pragma once

#include <vector>

#include "engine/scene/scene.h"
#include "kernels/path_types.h"

namespace gnomon {

/// The glowing triangles and spheres that are not hidden, as kernels/emitters.h draws them.
struct Emitters {
    shared::Glow glow{};
    std::vector<shared::Alias> table;  ///< it gives primitives
};

Emitters emitters_of(const Scene& scene);

}  // namespace gnomon
