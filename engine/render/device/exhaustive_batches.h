#pragma once

#include <functional>

#include "engine/render/device/device_scene.h"
#include "kernels/common/ray_types.h"

namespace gnomon {

/// What one launch of the exhaustive tracer tests: a range of primitives, either in each of a range of instances or
/// untransformed.
struct ExhaustiveBatch {
    uint32_t first = 0;
    uint32_t end = 0;
    int32_t first_instance = NO_INSTANCE;
    uint32_t instances = 1;
};

/// Calls `launch` at least once, each time with at most `max_tests` intersection tests for each ray. If `rays` are
/// given, instances that none of them comes near are skipped, because testing a whole forest would take minutes.
void for_each_exhaustive_batch(const Scene& scene, const DeviceScene& uploaded, std::span<const shared::RayRecord> rays,
                               uint32_t max_tests, const std::function<void(const ExhaustiveBatch&)>& launch);

}  // namespace gnomon
