#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "engine/scene/scene.h"

// Affine transforms.
namespace gnomon {

using glm::dmat3;
using glm::dmat4;
using glm::dvec4;

inline dvec3 transformed(const dmat4& matrix, const dvec3& point) {
    return dmat3(matrix) * point + dvec3(matrix[3]);
}

dmat4 translation(const dvec3& shift);
/// A rotation about the X, Y or Z axis.
dmat4 rotation(int axis, double degrees);
/// The TRS matrix: scale, then rotation, then translation. The quaternion may have any length, and has its real part in
/// w.
dmat4 compose(const dvec3& shift, const dvec4& rotation, const dvec3& scale);
/// Rotations by right angles are exact, so that a model that is set upright keeps its horizontal faces.
dmat4 matrix_of(const ModelCopy& copy);

/// The cofactor matrix. It transforms normals as the inverse transpose does, except for the sign under a reflection,
/// and it also exists for a singular matrix.
dmat3 cofactors_of(const dmat3& linear);
/// Transforms a normal. The result is of unit length, or zero.
dvec3 transformed_normal(const dmat3& linear, const dvec3& normal);
/// The geometric mean of the scale factors, which is the cube root of the change in volume.
double mean_scale(const dmat3& linear);
/// The AABB of a transformed AABB.
Bounds transformed(const Bounds& bounds, const dmat4& matrix);

inline bool is_turned(const Object& object) {
    return object.rotate != dvec3(0);
}
/// Whether the object has no offset, rotation or scale from the user's edits.
inline bool has_identity_edit(const Object& object) {
    return object.offset == dvec3(0) && !is_turned(object) && object.scale == dvec3(1);
}
/// The point that the object is scaled and rotated around, before its offset.
dvec3 pivot_point(const Object& object);
/// The `Object::pivot` in the middle of an object's underside.
dvec3 foot_pivot(const dvec3& zenith);
/// The transform of the user's edits, from the object's place in its model to its current place.
dmat4 edit_transform(const Object& object);
/// The sphere with its object's edits applied.
Sphere edited(Sphere sphere, const Object& object);

}  // namespace gnomon
