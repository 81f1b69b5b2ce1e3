#include "engine/scene/scene.h"

#include <algorithm>

namespace gnomon {

Bounds bounds_of(const Object& object) {
    return {object.bounds.min + object.offset, object.bounds.max + object.offset};
}

Bounds bounds_of(const Scene& scene) {
    Bounds bounds;
    for (const Object& object : scene.objects) {
        if (!object.hidden) bounds.grow(bounds_of(object));
    }
    return bounds;
}

Ground ground_under(const Bounds& bounds, const dvec3& zenith) {
    if (bounds.empty()) return {};
    const dvec3 up = glm::normalize(zenith);
    // A hair lower, so that it does not fight with a floor that the model has.
    return {glm::dot(bounds.center(), up) - glm::dot(bounds.max - bounds.min, glm::abs(up)) / 2 -
            1e-5 * bounds.diagonal()};
}

double triangle_area(const Geometry& geometry) {
    double area = 0;
    for (const uvec3& corners : geometry.triangles) {
        const dvec3 first(geometry.positions[corners.x]);
        area += glm::length(
            glm::cross(dvec3(geometry.positions[corners.y]) - first, dvec3(geometry.positions[corners.z]) - first));
    }
    return area / 2;
}

uint32_t primitive_count(const Scene& scene) {
    return static_cast<uint32_t>(scene.geometry->triangles.size() + scene.spheres.size());
}

Part part_of(const Scene& scene, uint32_t primitive) {
    const Geometry& geometry = *scene.geometry;
    if (primitive >= geometry.triangles.size()) {
        const Sphere& sphere = scene.spheres.at(primitive - geometry.triangles.size());
        return {primitive, 0, sphere.object, sphere.material};
    }
    return *std::partition_point(geometry.parts.begin(), geometry.parts.end(), [&](const Part& part) {
        return part.first_triangle + part.triangle_count <= primitive;
    });
}

uint32_t number_in_file(const Geometry& geometry, uint32_t primitive) {
    // The i-th dropped triangle has dropped[i] - i kept ones before it, and that number never falls.
    const uint32_t* first = geometry.dropped.data();
    const uint32_t* after = std::partition_point(first, first + geometry.dropped.size(), [&](const uint32_t& place) {
        return place - (&place - first) <= primitive;
    });
    return primitive + static_cast<uint32_t>(after - first);
}

}  // namespace gnomon
