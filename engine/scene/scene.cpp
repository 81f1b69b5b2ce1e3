#include "engine/scene/scene.h"

#include <algorithm>

#include "engine/scene/file_settings.h"
#include "engine/scene/measures.h"

namespace gnomon {

std::shared_ptr<const FileSettings> no_file_settings() {
    static const auto none = std::make_shared<const FileSettings>();
    return none;
}

bool is_lone_model(const Scene& scene) {
    return !scene.file.empty() && scene.models.size() == 1 && scene.models.front().file == scene.file;
}

Bounds bounds_of(const Object& object) {
    if (is_turned(object) || object.scale != dvec3(1)) return transformed(object.bounds, edit_transform(object));
    return {object.bounds.min + object.offset, object.bounds.max + object.offset};
}

Bounds bounds_of(const Scene& scene) {
    return bounds_in(scene, Pose(*scene.geometry));
}

Ground ground_under(const Bounds& bounds, const dvec3& zenith) {
    if (bounds.empty()) return {};
    const dvec3 up = glm::normalize(zenith);
    // The ground lies slightly lower than the bounds, to avoid z-fighting with the model's own floor.
    return {glm::dot(bounds.center(), up) - glm::dot(bounds.max - bounds.min, glm::abs(up)) / 2 -
            1e-5 * bounds.diagonal()};
}

double triangle_area(const Geometry& geometry) {
    return area_in(geometry, Pose(geometry), {});
}

uint64_t placed_triangles(const Geometry& geometry) {
    uint64_t count = geometry.triangles.size() - first_baked_triangle(geometry);
    for (const MeshInstance& instance : geometry.instances) count += geometry.meshes[instance.mesh].triangle_count;
    return count;
}

uint64_t dropped_triangles(const Geometry& geometry) {
    return geometry.meshes.empty() ? geometry.dropped.size() : geometry.dropped_in_all;
}

uint32_t primitive_count(const Scene& scene) {
    return static_cast<uint32_t>(scene.geometry->triangles.size() + scene.spheres.size());
}

Part part_of(const Scene& scene, uint32_t primitive, std::optional<uint32_t> instance) {
    const Geometry& geometry = *scene.geometry;
    if (primitive >= geometry.triangles.size()) {
        const Sphere& sphere = scene.spheres.at(primitive - geometry.triangles.size());
        return {primitive, 0, sphere.object, sphere.material};
    }
    const Part& stored = *std::partition_point(geometry.parts.begin(), geometry.parts.end(), [&](const Part& part) {
        return part.first_triangle + part.triangle_count <= primitive;
    });
    return instance ? placed_part(stored, geometry.instances.at(*instance)) : stored;
}

uint32_t number_in_file(const Geometry& geometry, uint32_t primitive) {
    // The i-th dropped triangle has dropped[i] - i kept ones before it, and that number never falls.
    const uint32_t* first = geometry.dropped.data();
    const uint32_t* after = std::partition_point(first, first + geometry.dropped.size(), [&](const uint32_t& place) {
        return place - (&place - first) <= primitive;
    });
    return primitive + static_cast<uint32_t>(after - first);
}

uint64_t number_in_file(const Geometry& geometry, uint32_t primitive, std::optional<uint32_t> instance) {
    const uint64_t stored = number_in_file(geometry, primitive);
    if (instance) {
        const MeshInstance& placed = geometry.instances.at(*instance);
        return placed.first_number + stored - number_in_file(geometry, geometry.meshes[placed.mesh].first_triangle);
    }
    const auto after = std::partition_point(geometry.gaps.begin(), geometry.gaps.end(),
                                            [&](const NumberingGap& gap) { return gap.primitive <= primitive; });
    return stored + (after == geometry.gaps.begin() ? 0 : std::prev(after)->triangles);
}

}  // namespace gnomon
