#include "app/viewport/scene_rays.h"

#include <algorithm>
#include <numeric>

#include "engine/scene/pose.h"

namespace gnomon {
namespace {

/// A ray that has passed this many filtered-out surfaces stops at the next.
constexpr int max_passed_surfaces = 32;

/// The name of a building's element starts with its IFC class.
bool is_door(const Object& object) {
    return object.name.starts_with("IfcDoor");
}

bool is_filtered_out(const RayFilter& filter, const Scene& scene, uint32_t object) {
    return std::binary_search(filter.ignored.begin(), filter.ignored.end(), object) ||
           (filter.ignores_doors && is_door(scene.objects[object]));
}

QueryHit query_hit_of(const RenderDevice& device, const shared::Hit& hit, const QueryRay& ray) {
    const Scene& scene = device.scene();
    dvec3 outward =
        front_normal(scene, device.device_scene().pose(), hit.primitive, stored_instance(*scene.geometry, hit.instance),
                     ray.origin + double{hit.t} * ray.direction);
    if (outward == dvec3(0)) outward = -ray.direction;
    const bool is_front = glm::dot(outward, ray.direction) < 0;
    return {hit.t, is_front ? outward : -outward, is_front};
}

QueryHit ground_hit_of(const RayFilter& filter, const QueryRay& ray) {
    if (!filter.ground) return {};
    const double fall = -glm::dot(ray.direction, filter.up);
    const double height = glm::dot(ray.origin, filter.up) - *filter.ground;
    return fall > 0 && height > 0 && height / fall <= ray.length ? QueryHit{height / fall, filter.up, true}
                                                                 : QueryHit();
}

}  // namespace

std::vector<QueryHit> cast_in_scene(RenderDevice& device, const RayFilter& filter, std::span<const QueryRay> rays) {
    const Scene& scene = device.scene();
    std::vector<QueryHit> found;
    std::vector<shared::RayRecord> records;
    for (const QueryRay& ray : rays) {
        found.push_back(ground_hit_of(filter, ray));
        records.push_back({vec4(ray.origin - scene.geometry->origin, 0),
                           vec4(ray.direction, std::min(ray.length, found.back().distance))});
    }
    std::vector<size_t> active(rays.size());
    std::iota(active.begin(), active.end(), 0);
    for (int passed = 0; !active.empty(); ++passed) {
        const std::vector<shared::Hit> hits = device.trace(records, RayQuery::nearest);
        size_t kept = 0;
        for (size_t i = 0; i < hits.size(); ++i) {
            const shared::Hit& hit = hits[i];
            if (hit.primitive < 0) continue;
            const QueryRay& ray = rays[active[i]];
            const Part part = part_of(scene, hit.primitive, stored_instance(*scene.geometry, hit.instance));
            const bool passes = is_filtered_out(filter, scene, part.object) && passed < max_passed_surfaces;
            if (!passes) {
                found[active[i]] = query_hit_of(device, hit, ray);
            } else if (ray.continues) {
                records[i].origin.w = hit.t;
                records[kept] = records[i];
                active[kept++] = active[i];
            }
        }
        records.resize(kept);
        active.resize(kept);
    }
    return found;
}

}  // namespace gnomon
