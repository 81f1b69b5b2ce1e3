#pragma once

#include "engine/formats/ifc/step.h"
#include "engine/scene/transforms.h"

// Points, directions and coordinate frames.
namespace gnomon::ifc {

/// Reads a list of two or three numbers.
dvec3 vector_of(const Value& numbers);
/// The unit vector of an IfcDirection, unless that is absent or zero.
dvec3 direction_or(const Value& direction, const dvec3& otherwise);

/// An orthonormal frame with the given Z, whose X is as near to the given X as orthogonality allows.
dmat4 frame_of(const dvec3& origin, const dvec3& z, const dvec3& x);
/// The transform of an IfcAxis2Placement, or the identity if the value is absent.
dmat4 matrix_of_axes(const Value& axes);
/// The transform of an IfcCartesianTransformationOperator, which may scale and mirror.
dmat4 matrix_of_operator(const Value& target);

}  // namespace gnomon::ifc
