#include "engine/bvh/instances.h"

namespace gnomon {
namespace {

/// The square root of the sum of the squared elements.
double frobenius_norm(const dmat3& matrix) {
    return glm::length(dvec3(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])));
}

/// A transform that collapses all areas to zero gets no flags, so no ray hits its instance.
shared::Instance record_for(const dmat4& matrix, uint32_t flags) {
    constexpr double negligible = 1e-9;
    constexpr double largest = 1e18;
    // Rounded first, so that the inverse is that of the transform that the kernels use.
    const dmat3 linear{glm::mat3(dmat3(matrix))};
    const dmat3 cofactors = cofactors_of(linear);
    const double norm = frobenius_norm(linear);
    const double cofactor_norm = frobenius_norm(cofactors);
    const double determinant = glm::determinant(linear);
    shared::Instance record{};
    if (!(glm::length(dvec3(matrix[3])) < largest)) return record;
    for (int row = 0; row < 3; ++row)
        record.to_world[row].w = record.to_mesh[row].w = static_cast<float>(matrix[3][row]);
    if (!(norm < largest && norm > 1 / largest && cofactor_norm > negligible * norm * norm)) return record;

    // A singular transform has no inverse, so it gets the inverse of a nearby regular one. The boxes' padding makes up
    // for the difference.
    const bool is_singular = std::abs(determinant) < negligible * cofactor_norm * norm;
    const dmat3 inverse = glm::inverse(is_singular ? linear + cofactors * (norm / cofactor_norm) : linear);
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            record.to_world[row][column] = static_cast<float>(linear[column][row]);
            record.to_mesh[row][column] = static_cast<float>(inverse[column][row]);
        }
    }
    record.flags = flags | (glm::determinant(dmat3(matrix)) < 0 ? INSTANCE_IS_MIRRORED : 0) |
                   (linear != dmat3(1) ? INSTANCE_IS_TURNED : 0);
    record.stretch = static_cast<float>(norm);
    record.area_scale = static_cast<float>(cofactor_norm / std::sqrt(3.0));
    return record;
}

/// The transform of a baked object that has moved, in the file's coordinates.
dmat4 lifted_transform(const Scene& scene, const PrimitiveRange& range, const Object& object) {
    const size_t triangles = scene.geometry->triangles.size();
    if (range.first < triangles) return edit_transform(object);
    const Sphere& sphere = scene.spheres[range.first - triangles];
    const Sphere current = edited(sphere, object);
    return matrix_of({.translate = current.center, .scale = dvec3(current.radius / sphere.radius)}) *
           translation(-sphere.center);
}

}  // namespace

InstanceRecords::InstanceRecords(const Scene& scene)
    : part_shifts_(part_shifts_of(scene)), object_count_(scene.objects.size()) {
    const Geometry& geometry = *scene.geometry;
    for (uint32_t index = 0; index < geometry.instances.size(); ++index) {
        if (is_animated(geometry, geometry.instances[index])) animated_.push_back(index);
    }
    for (uint32_t index = 0; index < geometry.meshes.size(); ++index) {
        const StoredMesh& mesh = geometry.meshes[index];
        for (const Part& part : std::span(geometry.parts).subspan(mesh.first_part, mesh.part_count)) {
            const uint32_t object_offset = part.backed_by.value_or(part.object) - part.object;
            if (object_offset == 0) continue;
            backings_[index].insert(object_offset);
            all_backings_.insert(object_offset);
        }
    }
}

std::vector<uint32_t> InstanceRecords::dependants_of(uint32_t object) const {
    std::vector<uint32_t> objects{object};
    for (const uint32_t object_offset : all_backings_) {
        if (object - object_offset < object_count_) objects.push_back(object - object_offset);
    }
    return objects;
}

shared::Instance InstanceRecords::record_of(const Scene& scene, const Levels& levels, const Pose& pose,
                                            uint32_t instance) const {
    const Geometry& geometry = *scene.geometry;
    const uint32_t number = levels.object_of(instance);
    const Object& object = scene.objects[number];
    uint32_t flags = stops_of(object) | PART_IS_ONE_SIDED;
    uint32_t part_shift = 0;
    dmat4 matrix(1);
    if (instance < geometry.instances.size()) {
        const MeshInstance& mesh_instance = geometry.instances[instance];
        matrix = edit_transform(object) * pose.matrix_of(mesh_instance);
        matrix[3] -= dvec4(geometry.origin, 0);
        if (mesh_instance.material_shift != 0)
            part_shift = part_shifts_.at({mesh_instance.mesh, mesh_instance.material_shift});
        if (const auto backings = backings_.find(mesh_instance.mesh); backings != backings_.end()) {
            for (const uint32_t object_offset : backings->second) {
                if (!stay_together(object, scene.objects[number + object_offset])) flags &= ~PART_IS_ONE_SIDED;
            }
        }
    } else {
        matrix = lifted_transform(scene, levels.ranges()[levels.range_of(instance)], object);
        matrix[3] += dvec4((dmat3(matrix) - dmat3(1)) * geometry.origin, 0);
    }
    shared::Instance record = record_for(matrix, flags);
    record.object = number;
    record.part_shift = part_shift;
    return record;
}

Box transform_box(const Box& box, const shared::Instance& instance) {
    Box result;
    for (int axis = 0; axis < 3; ++axis) {
        const vec4& row = instance.to_world[axis];
        const float center = glm::dot(row, vec4(box.center(), 1));
        const float extent = glm::dot(glm::abs(vec3(row)), box.max - box.min) / 2;
        result.min[axis] = center - extent;
        result.max[axis] = center + extent;
    }
    return result;
}

}  // namespace gnomon
