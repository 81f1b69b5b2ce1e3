#include "engine/scene/measures.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "engine/scene/extremes.h"

namespace gnomon {
namespace {

dmat4 edit_among(std::span<const Object> objects, uint32_t object) {
    return objects.empty() ? dmat4(1) : edit_transform(objects[object]);
}

std::span<const uvec3> triangles_of(const Geometry& geometry, uint32_t first, uint32_t count) {
    return std::span(geometry.triangles).subspan(first, count);
}

/// The posed positions of a mesh's vertices, each vertex once.
std::vector<dvec3> points_of(const Geometry& geometry, const Pose& pose, uint32_t mesh) {
    const auto triangles =
        triangles_of(geometry, geometry.meshes[mesh].first_triangle, geometry.meshes[mesh].triangle_count);
    uint32_t low = UINT32_MAX;
    uint32_t high = 0;
    for (const uvec3& corners : triangles) {
        low = std::min({low, corners.x, corners.y, corners.z});
        high = std::max({high, corners.x, corners.y, corners.z});
    }
    std::vector<bool> is_visited(high - low + 1);
    std::vector<dvec3> points;
    for (const uvec3& corners : triangles) {
        for (const uint32_t vertex : {corners.x, corners.y, corners.z}) {
            if (!is_visited[vertex - low]) points.push_back(pose.position(mesh, vertex));
            is_visited[vertex - low] = true;
        }
    }
    std::erase_if(points, [](const dvec3& point) { return !std::isfinite(point.x + point.y + point.z); });
    return points;
}

/// Calls `work(mesh, indices into instances)` in parallel, for each mesh that the instances use.
template <class Work>
void for_each_mesh(const Geometry& geometry, std::span<const uint32_t> instances, const Work& work) {
    std::map<uint32_t, std::vector<size_t>> slots;
    for (size_t i = 0; i < instances.size(); ++i) slots[geometry.instances[instances[i]].mesh].push_back(i);
    const std::vector<std::pair<uint32_t, std::vector<size_t>>> list(slots.begin(), slots.end());
    tbb::parallel_for(size_t{0}, list.size(), [&](size_t i) { work(list[i].first, list[i].second); });
}

bool is_posed(const Geometry& geometry, const Pose& pose, uint32_t object) {
    if (pose.is_default()) return false;
    const std::span<const MeshInstance> own = instances_of(geometry, object);
    return std::any_of(own.begin(), own.end(), [&](const MeshInstance& each) { return is_animated(geometry, each); });
}

/// The exact AABB, computed from every vertex.
Bounds measured_bounds(const Scene& scene, const Pose& pose, std::span<const uint32_t> objects, const dmat4& map) {
    const Geometry& geometry = *scene.geometry;
    const auto is_among = [&](uint32_t object) { return std::binary_search(objects.begin(), objects.end(), object); };
    Bounds bounds;
    for (const Part& part : std::span(geometry.parts).subspan(first_baked_part(geometry))) {
        if (!is_among(part.object)) continue;
        const dmat4 matrix = map * edit_transform(scene.objects[part.object]) * translation(geometry.origin);
        for (const uvec3& corners : triangles_of(geometry, part.first_triangle, part.triangle_count)) {
            for (int i = 0; i < 3; ++i) bounds.grow(transformed(matrix, geometry.positions[corners[i]]));
        }
    }
    for (const Sphere& each : scene.spheres) {
        if (!is_among(each.object)) continue;
        const Sphere sphere = edited(each, scene.objects[each.object]);
        const dmat3 rows = glm::transpose(dmat3(map));
        const dvec3 half_extent =
            sphere.radius * dvec3(glm::length(rows[0]), glm::length(rows[1]), glm::length(rows[2]));
        bounds.grow({transformed(map, sphere.center) - half_extent, transformed(map, sphere.center) + half_extent});
    }
    std::vector<uint32_t> instances;
    for (const uint32_t object : objects) {
        for (const MeshInstance& each : instances_of(geometry, object))
            instances.push_back(static_cast<uint32_t>(&each - geometry.instances.data()));
    }
    for (const Bounds& each : instance_bounds(geometry, pose, scene.objects, instances, map)) bounds.grow(each);
    return bounds;
}

/// The total area of triangles under a linear transform. `edge_crosses` are the cross products of their edges.
double area_under(const dmat3& linear, const std::vector<dvec3>& edge_crosses) {
    const dmat3 cofactors = cofactors_of(linear);
    double area = 0;
    for (const dvec3& each : edge_crosses) area += glm::length(cofactors * each);
    return area / 2;
}

/// Compares two normalised metric tensors. Transforms with the same one scale all triangles' areas alike, up to a
/// common factor.
bool metrics_match(const dmat3& a, const dmat3& b) {
    const dmat3 difference = a - b;
    return glm::length(difference[0]) + glm::length(difference[1]) + glm::length(difference[2]) < 1e-12;
}

}  // namespace

std::vector<Bounds> instance_bounds(const Geometry& geometry, const Pose& pose, std::span<const Object> objects,
                                    std::span<const uint32_t> instances, const dmat4& map) {
    std::vector<Bounds> bounds(instances.size());
    for_each_mesh(geometry, instances, [&](uint32_t mesh, const std::vector<size_t>& slots) {
        const ExtremePoints extremes(points_of(geometry, pose, mesh), slots.size());
        tbb::parallel_for(size_t{0}, slots.size(), [&](size_t i) {
            const MeshInstance& instance = geometry.instances[instances[slots[i]]];
            const dmat4 matrix = map * edit_among(objects, instance.object) * pose.matrix_of(instance);
            // Animations hide objects by scaling them to zero.
            if (dmat3(matrix) != dmat3(0)) bounds[slots[i]] = extremes.under(matrix);
        });
    });
    return bounds;
}

Bounds bounds_in(const Scene& scene, const Pose& pose, std::span<const uint32_t> objects) {
    Bounds bounds;
    std::vector<uint32_t> changed;
    for (const uint32_t index : objects) {
        const Object& object = scene.objects[index];
        if (is_turned(object) || object.scale != dvec3(1) || is_posed(*scene.geometry, pose, index)) {
            changed.push_back(index);
        } else {
            bounds.grow(bounds_of(object));
        }
    }
    if (!changed.empty()) bounds.grow(measured_bounds(scene, pose, changed, dmat4(1)));
    return bounds;
}

Bounds bounds_under(const dmat4& map, const Scene& scene, const Pose& pose, std::span<const uint32_t> objects) {
    constexpr size_t max_measured = 2000;
    if (objects.size() <= max_measured) return measured_bounds(scene, pose, objects, map);
    Bounds bounds;
    std::vector<uint32_t> posed;
    for (const uint32_t index : objects) {
        const Object& object = scene.objects[index];
        if (is_posed(*scene.geometry, pose, index)) {
            posed.push_back(index);
        } else if (!object.bounds.empty()) {
            bounds.grow(transformed(bounds_of(object), map));
        }
    }
    if (!posed.empty()) bounds.grow(measured_bounds(scene, pose, posed, map));
    return bounds;
}

std::vector<uint32_t> shown_objects(const Scene& scene) {
    std::vector<uint32_t> shown;
    for (uint32_t index = 0; index < scene.objects.size(); ++index) {
        if (!scene.objects[index].hidden) shown.push_back(index);
    }
    return shown;
}

Bounds bounds_in(const Scene& scene, const Pose& pose) {
    return bounds_in(scene, pose, shown_objects(scene));
}

std::vector<Pose> poses_over_clip(const Scene& scene) {
    if (!scene.playhead) return {Pose(*scene.geometry)};
    constexpr int steps = 12;
    const uint32_t clip = scene.playhead->clip;
    std::vector<Pose> poses;
    for (int step = 0; step <= steps; ++step)
        poses.emplace_back(*scene.geometry, Playhead{clip, scene.geometry->clips.at(clip).seconds * step / steps});
    return poses;
}

Bounds bounds_over_clip(const Scene& scene) {
    Bounds bounds;
    for (const Pose& pose : poses_over_clip(scene)) bounds.grow(bounds_in(scene, pose));
    return bounds;
}

Bounds bounds_after(const Scene& scene, Bounds bounds, const std::map<uint32_t, Object>& before) {
    std::vector<uint32_t> shown;
    for (const auto& [index, object] : before) {
        const Bounds was = bounds_of(object);
        const bool was_within =
            glm::all(glm::greaterThan(was.min, bounds.min)) && glm::all(glm::lessThan(was.max, bounds.max));
        // A sphere that is scaled non-uniformly may extend beyond its object's AABB.
        if (!object.hidden && (!was_within || (!scene.spheres.empty() && object.scale != dvec3(1))))
            return bounds_of(scene);
        if (!scene.objects[index].hidden) shown.push_back(index);
    }
    if (!shown.empty()) bounds.grow(bounds_in(scene, Pose(*scene.geometry), shown));
    return bounds;
}

double area_in(const Geometry& geometry, const Pose& pose, std::span<const Object> objects) {
    const auto edge_crosses_of = [&](uint32_t first, uint32_t count, const auto& position) {
        std::vector<dvec3> edge_crosses;
        edge_crosses.reserve(count);
        for (const uvec3& at : triangles_of(geometry, first, count))
            edge_crosses.push_back(glm::cross(position(at.y) - position(at.x), position(at.z) - position(at.x)));
        return edge_crosses;
    };
    std::vector<uint32_t> all(geometry.instances.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<double> areas(all.size());
    for_each_mesh(geometry, all, [&](uint32_t mesh, const std::vector<size_t>& slots) {
        const std::vector<dvec3> edge_crosses =
            edge_crosses_of(geometry.meshes[mesh].first_triangle, geometry.meshes[mesh].triangle_count,
                            [&](uint32_t vertex) { return pose.position(mesh, vertex); });
        tbb::parallel_for(tbb::blocked_range<size_t>(0, slots.size(), 256),
                          [&](const tbb::blocked_range<size_t>& some) {
                              dmat3 last_metric(0);
                              double last_area = 0;
                              for (const size_t slot : std::span(slots).subspan(some.begin(), some.size())) {
                                  const MeshInstance& instance = geometry.instances[slot];
                                  const dmat3 linear(edit_among(objects, instance.object) * pose.matrix_of(instance));
                                  const dmat3 metric = glm::transpose(linear) * linear;
                                  const double size = metric[0][0] + metric[1][1] + metric[2][2];
                                  if (!(size > 0)) continue;
                                  if (!metrics_match(metric / size, last_metric)) {
                                      last_metric = metric / size;
                                      last_area = area_under(linear, edge_crosses) / size;
                                  }
                                  areas[slot] = last_area * size;
                              }
                          });
    });
    double area = std::accumulate(areas.begin(), areas.end(), 0.0);
    for (const Part& part : std::span(geometry.parts).subspan(first_baked_part(geometry))) {
        const dmat3 cofactors = cofactors_of(dmat3(edit_among(objects, part.object)));
        for (const uvec3& at : triangles_of(geometry, part.first_triangle, part.triangle_count)) {
            const dvec3 first(geometry.positions[at.x]);
            area += glm::length(cofactors * glm::cross(dvec3(geometry.positions[at.y]) - first,
                                                       dvec3(geometry.positions[at.z]) - first)) /
                    2;
        }
    }
    return area;
}

}  // namespace gnomon
