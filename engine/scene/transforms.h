#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "engine/scene/scene.h"

// Affine maps.
namespace gnomon {

using glm::dmat3;
using glm::dmat4;
using glm::dvec4;

inline dvec3 transformed(const dmat4& matrix, const dvec3& point) {
    return dmat3(matrix) * point + dvec3(matrix[3]);
}

dmat4 translation(const dvec3& shift);
/// Scaled, turned by a quaternion of any length with its real part in w, and moved.
dmat4 compose(const dvec3& shift, const dvec4& rotation, const dvec3& scale);
/// Exact at right angles, so that a model that is set upright keeps its level faces.
dmat4 matrix_of(const ModelCopy& copy);

/// They turn normals as the inverse transpose does, but for the sign of a mirror, and exist for a map that flattens
/// too.
dmat3 cofactors_of(const dmat3& linear);
/// Of unit length, or zero.
dvec3 turned_normal(const dmat3& linear, const dvec3& normal);
/// What it does to the side of a cube's volume.
double mean_scale(const dmat3& linear);
/// The box around what becomes of a box.
Bounds transformed(const Bounds& bounds, const dmat4& matrix);

inline bool is_turned(const Object& object) {
    return object.rotate != dvec3(0);
}
/// Whether it stands where its model has it.
inline bool is_in_place(const Object& object) {
    return object.offset == dvec3(0) && !is_turned(object) && object.scale == dvec3(1);
}
/// From where its model has it to where it stands.
dmat4 edit_of(const Object& object);
/// As its object's edits leave it.
Sphere edited(Sphere sphere, const Object& object);

}  // namespace gnomon
