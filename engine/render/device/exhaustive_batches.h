#pragma once

#include <functional>

#include "engine/render/device/device_scene.h"
#include "kernels/common/ray_types.h"

namespace gnomon {

/// What one launch of the exhaustive tracer tests: some primitives, in each of some instances or as they are stored.
struct ExhaustiveBatch {
    uint32_t first = 0;
    uint32_t end = 0;
    int32_t first_instance = NO_INSTANCE;
    uint32_t instances = 1;
};

/// Calls `launch` at least once, and with no more than `most` tests each time. If `rays` are given, it leaves out the
/// instances that none of them comes near, as a forest would take minutes.
void for_each_exhaustive_batch(const Scene& scene, const DeviceScene& uploaded, std::span<const shared::RayRecord> rays,
                               uint32_t most, const std::function<void(const ExhaustiveBatch&)>& launch);

}  // namespace gnomon
