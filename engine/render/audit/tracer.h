#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/scene/math.h"
#include "kernels/common/ray_types.h"

namespace gnomon {

class RenderDevice;

/// A stored primitive, and the geometry's instance that places it, if any.
struct PlacedPrimitive {
    int32_t primitive = -1;
    int32_t instance = NO_INSTANCE;

    bool operator==(const PlacedPrimitive&) const = default;
};

/// Gives each ray's closest blocker, other than the ray's own entry in `skipped`. Rays go through glass, and a miss has
/// its transmittance in `u`.
using BlockerTracer = std::function<std::vector<shared::Hit>(std::span<const shared::RayRecord> rays,
                                                             std::span<const PlacedPrimitive> skipped)>;

/// The device must outlive the tracer.
BlockerTracer tracer_on(RenderDevice& device);

}  // namespace gnomon
