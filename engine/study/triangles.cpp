#include "engine/study/triangles.h"

#include <algorithm>
#include <glm/matrix.hpp>

namespace gnomon {

double longest_edge(const Triangle& corners) {
    const auto& [a, b, c] = corners;
    return std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
}

ObjectShape object_shape(uint32_t object, std::span<const Triangle> triangles) {
    const auto area_of = [](const Triangle& corners) { return glm::length(area_vector(corners)); };
    const auto largest = std::ranges::max_element(triangles, {}, area_of);
    ObjectShape best{object};
    if (largest == triangles.end() || !(area_of(*largest) > 0)) return best;
    const dvec3 normal = glm::normalize(area_vector(*largest));
    double min_outline = HUGE_VAL;
    for (size_t edge = 0; edge < 3; ++edge) {
        const dvec3 along = glm::normalize(largest->at((edge + 1) % 3) - largest->at(edge));
        const dmat3 axes(along, glm::cross(normal, along), normal);
        Bounds box;
        for (const Triangle& corners : triangles) {
            for (const dvec3& corner : corners) box.grow((corner - largest->front()) * axes);
        }
        const dvec3 size = box.max - box.min;
        if (!(size.x * size.y < min_outline)) continue;
        min_outline = size.x * size.y;
        std::array order{0, 1, 2};
        std::ranges::sort(order, {}, [&](int axis) { return size[axis]; });
        best = {object, axes[order[0]], size[order[0]], size[order[1]], size[order[2]]};
    }
    return best;
}

ObjectTriangles::ObjectTriangles(const Scene& scene) : scene_(scene), pose_(scene) {
    for (const Part& part : std::span(scene.geometry->parts).subspan(first_baked_part(*scene.geometry)))
        baked_.emplace_hint(baked_.end(), part.object, &part);
}

uint64_t ObjectTriangles::count(uint32_t object) const {
    uint64_t count = 0;
    for (auto [part, end] = baked_.equal_range(object); part != end; ++part) count += part->second->triangle_count;
    for (const MeshInstance& instance : instances_of(*scene_.geometry, object))
        count += scene_.geometry->meshes[instance.mesh].triangle_count;
    return count;
}

void ObjectTriangles::for_each(uint32_t object, const std::function<void(const Triangle&)>& visit) const {
    const Geometry& geometry = *scene_.geometry;
    const auto visit_run = [&](const auto& run, const dmat4& placement, const auto& position_of) {
        const dmat4 matrix = edit_transform(scene_.objects[object]) * placement;
        const bool is_mirrored = glm::determinant(dmat3(matrix)) < 0;
        const auto corner = [&](uint32_t vertex) { return transformed(matrix, position_of(vertex)); };
        for (const uvec3& at : std::span(geometry.triangles).subspan(run.first_triangle, run.triangle_count))
            visit({corner(at.x), corner(is_mirrored ? at.z : at.y), corner(is_mirrored ? at.y : at.z)});
    };
    for (auto [part, end] = baked_.equal_range(object); part != end; ++part) {
        visit_run(*part->second, translation(geometry.origin),
                  [&](uint32_t vertex) { return dvec3(geometry.positions[vertex]); });
    }
    for (const MeshInstance& instance : instances_of(geometry, object)) {
        visit_run(geometry.meshes[instance.mesh], pose_.matrix_of(instance),
                  [&](uint32_t vertex) { return pose_.position(instance.mesh, vertex); });
    }
}

}  // namespace gnomon
