#pragma once

#include <TopoDS_Shape.hxx>
#include <gp_Pnt.hxx>

#include "engine/formats/ifc/kernel.h"

/// The module through which the IFC reader uses Open CASCADE Technology.
namespace gnomon::occt {

inline gp_XYZ xyz_of(const dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline dvec3 vector_of(const gp_Pnt& point) {
    return {point.X(), point.Y(), point.Z()};
}

/// A solid if the polyhedron is closed or can be sewn shut, and else a sheet.
TopoDS_Shape shape_of(const ifc::Polyhedron& polyhedron);
/// The faces of a shape, which must all be planar and have straight edges.
ifc::Polyhedron polyhedron_of(const TopoDS_Shape& shape);

// The two functions of `ifc::Kernel`.
ifc::Combined combine(ifc::Operation operation, const ifc::Polyhedron& first, std::span<const ifc::Polyhedron> others);
ifc::Polyhedron tessellate(const ifc::CurvedFace& face, double sagitta);

}  // namespace gnomon::occt
