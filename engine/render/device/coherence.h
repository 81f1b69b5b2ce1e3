#pragma once

#include <span>

#include "kernels/common/ray_types.h"

namespace gnomon {

/// How close together neighbouring rays run, which decides whether beam (frustum) traversal pays.
enum class Coherence : uint8_t {
    none,
    bundles,  ///< nearby origins and similar directions
    fans,     ///< one shared origin and similar directions
};

/// Estimates it from a sample of the list's sub-groups. `scene_size` is the diagonal of the scene's bounds.
Coherence coherence_of(std::span<const shared::RayRecord> rays, double scene_size);

}  // namespace gnomon
