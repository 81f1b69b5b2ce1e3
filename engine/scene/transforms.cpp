#include "engine/scene/transforms.h"

#include <glm/gtc/quaternion.hpp>

namespace gnomon {

dmat4 rotation(int axis, double degrees) {
    const double angle = glm::radians(std::fmod(degrees, 360));
    dvec2 cos_sin(std::cos(angle), std::sin(angle));
    if (std::fmod(degrees, 90) == 0) cos_sin = glm::round(cos_sin);
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    dmat4 matrix(1);
    matrix[first][first] = matrix[second][second] = cos_sin.x;
    matrix[first][second] = cos_sin.y;
    matrix[second][first] = -cos_sin.y;
    return matrix;
}

dmat4 translation(const dvec3& shift) {
    dmat4 matrix(1);
    matrix[3] = dvec4(shift, 1);
    return matrix;
}

dmat4 compose(const dvec3& shift, const dvec4& rotation, const dvec3& scale) {
    dmat4 matrix = glm::mat4_cast(glm::normalize(glm::dquat(rotation.w, dvec3(rotation))));
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
    matrix[3] = dvec4(shift, 1);
    return matrix;
}

dmat4 matrix_of(const ModelCopy& copy) {
    dmat4 matrix(1);
    for (int axis = 0; axis < 3; ++axis) matrix[axis][axis] = copy.scale[axis];
    for (int axis = 0; axis < 3; ++axis) matrix = rotation(axis, copy.rotate[axis]) * matrix;
    matrix[3] = dvec4(copy.translate, 1);
    return matrix;
}

dmat3 cofactors_of(const dmat3& linear) {
    return {glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]), glm::cross(linear[0], linear[1])};
}

dvec3 transformed_normal(const dmat3& linear, const dvec3& normal) {
    const dvec3 result = cofactors_of(linear) * (glm::determinant(linear) < 0 ? -normal : normal);
    return result == dvec3(0) ? result : glm::normalize(result);
}

double mean_scale(const dmat3& linear) {
    return std::cbrt(std::abs(glm::determinant(linear)));
}

Bounds transformed(const Bounds& bounds, const dmat4& matrix) {
    if (bounds.empty()) return bounds;
    const dvec3 center = transformed(matrix, bounds.center());
    dvec3 half_extent(0);
    for (int axis = 0; axis < 3; ++axis)
        half_extent += glm::abs(dvec3(matrix[axis])) * (bounds.max - bounds.min)[axis] / 2.0;
    return {center - half_extent, center + half_extent};
}

dvec3 pivot_point(const Object& object) {
    const Bounds& bounds = object.bounds;
    return bounds.center() + (bounds.empty() ? dvec3(0) : object.pivot * (bounds.max - bounds.min) / 2.0);
}

dvec3 foot_pivot(const dvec3& zenith) {
    int up = 0;
    for (const int axis : {1, 2}) {
        if (std::abs(zenith[axis]) > std::abs(zenith[up])) up = axis;
    }
    dvec3 pivot(0);
    pivot[up] = zenith[up] > 0 ? -1 : 1;
    return pivot;
}

dmat4 edit_transform(const Object& object) {
    if (!is_turned(object) && object.scale == dvec3(1)) return translation(object.offset);
    const dvec3 pivot = pivot_point(object);
    return matrix_of({pivot + object.offset, object.rotate, object.scale}) * translation(-pivot);
}

Sphere edited(Sphere sphere, const Object& object) {
    const dmat4 edit = edit_transform(object);
    sphere.center = transformed(edit, sphere.center);
    if (object.scale != dvec3(1)) sphere.radius *= mean_scale(dmat3(edit));
    return sphere;
}

}  // namespace gnomon
