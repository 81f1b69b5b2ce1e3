#pragma once

#include "engine/formats/ifc/curves.h"
#include "engine/formats/ifc/polyhedron.h"

// The edges and the curved faces of advanced B-reps.
namespace gnomon::ifc {

/// The points of an IfcEdge, from its start to its end.
Points sample_edge(const Value& edge, Context& context);
/// Tessellates an IfcFaceSurface.
Polyhedron read_curved_face(const Value& face, Context& context);
/// Tessellates a B-spline surface up to its natural edges.
Polyhedron read_whole_surface(const Value& surface, Context& context);

}  // namespace gnomon::ifc
