#pragma once

#include <functional>

#include "engine/formats/ifc/polyhedron.h"
#include "engine/formats/model.h"

namespace gnomon::ifc {

/// Triangulates the faces, and visits each triangle with its face.
void for_each_triangle(const Polyhedron& polyhedron, const std::function<void(const uvec3&, const Face&)>& visit);

/// A mesh of one part.
Model mesh_of(const Solids& solids);

}  // namespace gnomon::ifc
