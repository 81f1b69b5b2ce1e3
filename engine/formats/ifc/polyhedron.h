#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/scene/transforms.h"

namespace gnomon::ifc {

using IndexRing = std::vector<uint32_t>;

/// A polygon, wound counter-clockwise as seen from outside.
struct Face {
    std::vector<IndexRing> rings;  ///< the outline, and then the holes, which wind the other way
    std::optional<vec3> color;
};

/// The boundary of a solid, or a sheet if it is not closed. Every shape of an IFC file becomes polyhedra.
struct Polyhedron {
    std::vector<dvec3> points;
    std::vector<Face> faces;
};

using Solids = std::vector<Polyhedron>;

/// The normal of a ring, as long as the area that it encloses.
dvec3 area_vector(const IndexRing& ring, const std::vector<dvec3>& points);
/// How far a face's corners lie from its plane, at most.
double warp_of(const Face& face, const std::vector<dvec3>& points);
Bounds bounds_of(const Polyhedron& polyhedron);
Bounds bounds_of(const Solids& solids);
/// Whether two boxes share a point after one has grown by `margin`. A negative margin asks for that much overlap.
bool overlap(const Bounds& a, const Bounds& b, double margin);
/// Negative if the faces look inward.
double volume_of(const Polyhedron& polyhedron);
/// Whether every edge is traversed as often in one direction as in the other.
bool is_closed(const Polyhedron& polyhedron);

void move_into(Solids& solids, Solids more);
/// Adds the points, and returns their indices.
IndexRing add_ring(Polyhedron& polyhedron, const std::vector<dvec3>& points);
/// Adds all faces of `other`, with points of their own.
void add_faces(Polyhedron& polyhedron, Polyhedron other);
/// Adds a face whose rings come in any order and whose holes wind either way. The largest ring is the outline, and
/// one that lies beside it becomes a face of its own.
void add_face(Polyhedron& polyhedron, std::vector<IndexRing> rings, const std::optional<vec3>& color = {});
void flip(Polyhedron& polyhedron);
/// Under a reflection, the faces keep looking outward.
void transform(Polyhedron& polyhedron, const dmat4& matrix);
/// Merges points that differ only by rounding, and drops the rings that this collapses.
void weld(Polyhedron& polyhedron);
/// Splits a polyhedron into its connected pieces, all facing outward. A cavity stays with the piece around it.
Solids connected_solids(Polyhedron polyhedron);

}  // namespace gnomon::ifc
