#include "engine/render/device/exhaustive_batches.h"

#include <algorithm>

namespace gnomon {
namespace {

/// Tests the ray against the bounding sphere. The margin is far above any rounding error, so this test cannot hide a
/// fault in the BVH's boxes.
bool comes_near(const shared::RayRecord& ray, const Bounds& bounds, const dvec3& origin) {
    const dvec3 to_center = bounds.center() - origin - dvec3(ray.origin);
    const dvec3 direction = glm::normalize(dvec3(ray.direction));
    const double nearest = std::max(glm::dot(to_center, direction), 0.0);
    const double margin = 1e-4 * (glm::length(to_center) + glm::length(dvec3(ray.origin)));
    return !(glm::distance(to_center, nearest * direction) > 0.51 * bounds.diagonal() + margin);
}

}  // namespace

void for_each_exhaustive_batch(const Scene& scene, const DeviceScene& uploaded, std::span<const shared::RayRecord> rays,
                               uint32_t max_tests, const std::function<void(const ExhaustiveBatch&)>& launch) {
    const Geometry& geometry = *scene.geometry;
    const Levels& levels = uploaded.levels();
    const auto launch_range = [&](const PrimitiveRange& range, int32_t first_instance, uint32_t instances) {
        for (uint32_t done = 0; done == 0 || done < range.count; done += max_tests)
            launch(
                {range.first + done, range.first + std::min(done + max_tests, range.count), first_instance, instances});
    };
    const auto needs_testing = [&](uint32_t instance) {
        if (rays.empty() || instance >= geometry.instances.size() ||
            is_animated(geometry, geometry.instances[instance]))
            return true;
        const Bounds bounds = bounds_of(scene.objects[geometry.instances[instance].object]);
        return std::any_of(rays.begin(), rays.end(),
                           [&](const auto& ray) { return comes_near(ray, bounds, geometry.origin); });
    };
    launch_range(levels.ranges().front(), NO_INSTANCE, 1);
    for (uint32_t first = 0; first < levels.instance_count();) {
        const uint32_t range = levels.range_of(first);
        const uint32_t max_instances = std::max(max_tests / levels.ranges()[range].count, 1U);
        uint32_t end = first;
        while (end < levels.instance_count() && end - first < max_instances && levels.range_of(end) == range &&
               needs_testing(end))
            ++end;
        if (end > first) launch_range(levels.ranges()[range], static_cast<int32_t>(first), end - first);
        first = std::max(end, first + 1);
    }
}

}  // namespace gnomon
