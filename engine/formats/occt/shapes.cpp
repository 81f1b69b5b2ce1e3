#include "engine/formats/occt/shapes.h"

#include <BRepBuilderAPI_Sewing.hxx>
#include <BRepTools_WireExplorer.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <Geom2d_Line.hxx>
#include <Geom_Line.hxx>
#include <Geom_Plane.hxx>
#include <NCollection_IndexedMap.hxx>
#include <Precision.hxx>
#include <ProjLib.hxx>
#include <ShapeFix_Solid.hxx>
#include <TopExp_Explorer.hxx>
#include <TopTools_ShapeMapHasher.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Shell.hxx>
#include <TopoDS_Solid.hxx>
#include <algorithm>
#include <gp_Lin2d.hxx>
#include <gp_Pln.hxx>
#include <map>

namespace gnomon::occt {
namespace {

/// Builds faces that share their vertices and edges, so that they need no sewing.
class ShellBuilder {
public:
    explicit ShellBuilder(const ifc::Polyhedron& polyhedron) : points_(polyhedron.points), vertices_(points_.size()) {
        std::vector<const ifc::Face*> faces;
        for (const ifc::Face& face : polyhedron.faces) {
            if (glm::length(ifc::area_vector(face.rings[0], points_)) < Precision::SquareConfusion()) continue;
            faces.push_back(&face);
            tolerance_ = std::max(tolerance_, 2 * ifc::warp_of(face, points_));
        }
        builder_.MakeShell(shell_);
        for (const ifc::Face* face : faces) builder_.Add(shell_, face_of(*face));
    }

    const TopoDS_Shell& shell() const { return shell_; }

private:
    TopoDS_Face face_of(const ifc::Face& source) {
        const dvec3 normal = glm::normalize(ifc::area_vector(source.rings[0], points_));
        const gp_Pln plane(xyz_of(points_[source.rings[0][0]]), xyz_of(normal));
        TopoDS_Face face;
        builder_.MakeFace(face, new Geom_Plane(plane), Precision::Confusion());
        for (const ifc::IndexRing& ring : source.rings) {
            TopoDS_Wire wire;
            builder_.MakeWire(wire);
            for (size_t at = 0; at < ring.size(); ++at) {
                const uint32_t next = ring[(at + 1) % ring.size()];
                if (points_[ring[at]] == points_[next]) continue;
                const auto [from, to] = std::minmax(ring[at], next);
                const TopoDS_Edge& edge = edge_of(from, to);
                // Without this curve in the plane, the edge would be projected each time that it is looked at.
                const gp_Lin line(xyz_of(points_[from]), xyz_of(glm::normalize(points_[to] - points_[from])));
                builder_.UpdateEdge(edge, new Geom2d_Line(ProjLib::Project(plane, line)), face, tolerance_);
                builder_.Range(edge, 0, glm::distance(points_[from], points_[to]));
                builder_.Add(wire, edge.Oriented(ring[at] < next ? TopAbs_FORWARD : TopAbs_REVERSED));
            }
            builder_.Add(face, wire);
        }
        return face;
    }

    const TopoDS_Edge& edge_of(uint32_t from, uint32_t to) {
        TopoDS_Edge& edge = edges_[{from, to}];
        if (!edge.IsNull()) return edge;
        const dvec3 chord = points_[to] - points_[from];
        builder_.MakeEdge(edge, new Geom_Line(gp_Pnt(xyz_of(points_[from])), gp_Dir(xyz_of(glm::normalize(chord)))),
                          tolerance_);
        builder_.Add(edge, vertex_of(from));
        builder_.Add(edge, vertex_of(to).Reversed());
        return edge;
    }

    const TopoDS_Vertex& vertex_of(uint32_t point) {
        if (vertices_[point].IsNull()) builder_.MakeVertex(vertices_[point], xyz_of(points_[point]), tolerance_);
        return vertices_[point];
    }

    const std::vector<dvec3>& points_;
    double tolerance_ = Precision::Confusion();
    BRep_Builder builder_;
    std::vector<TopoDS_Vertex> vertices_;
    std::map<std::pair<uint32_t, uint32_t>, TopoDS_Edge> edges_;
    TopoDS_Shell shell_;
};

}  // namespace

TopoDS_Shape shape_of(const ifc::Polyhedron& polyhedron) {
    TopoDS_Shell shell = ShellBuilder(polyhedron).shell();
    if (ifc::is_closed(polyhedron)) {
        shell.Closed(true);
        TopoDS_Solid solid;
        BRep_Builder().MakeSolid(solid);
        BRep_Builder().Add(solid, shell);
        return solid;
    }
    // Sewing mends T-junctions, hairline gaps, and faces that are wound the wrong way.
    BRepBuilderAPI_Sewing sewing(ifc::touching_distance / 10);
    for (TopExp_Explorer face(shell, TopAbs_FACE); face.More(); face.Next()) sewing.Add(face.Current());
    sewing.Perform();
    const TopoDS_Shape& sewn = sewing.SewedShape();
    if (sewing.NbFreeEdges() > 0 || sewn.IsNull() || sewn.ShapeType() != TopAbs_SHELL) return shell;
    return ShapeFix_Solid().SolidFromShell(TopoDS::Shell(sewn));
}

ifc::Polyhedron polyhedron_of(const TopoDS_Shape& shape) {
    ifc::Polyhedron polyhedron;
    NCollection_IndexedMap<TopoDS_Shape, TopTools_ShapeMapHasher> vertices;
    for (TopExp_Explorer faces(shape, TopAbs_FACE); faces.More(); faces.Next()) {
        const TopAbs_Orientation orientation = faces.Current().Orientation();
        if (orientation != TopAbs_FORWARD && orientation != TopAbs_REVERSED) continue;
        const TopoDS_Face face = TopoDS::Face(faces.Current().Oriented(TopAbs_FORWARD));
        std::vector<ifc::IndexRing> rings;
        for (TopExp_Explorer wires(face, TopAbs_WIRE); wires.More(); wires.Next()) {
            ifc::IndexRing& ring = rings.emplace_back();
            for (BRepTools_WireExplorer edges(TopoDS::Wire(wires.Current()), face); edges.More(); edges.Next()) {
                ring.push_back(static_cast<uint32_t>(vertices.Add(edges.CurrentVertex()) - 1));
                if (ring.back() == polyhedron.points.size())
                    polyhedron.points.push_back(vector_of(BRep_Tool::Pnt(edges.CurrentVertex())));
            }
            if (orientation == TopAbs_REVERSED) std::reverse(ring.begin(), ring.end());
        }
        ifc::add_face(polyhedron, std::move(rings));
    }
    return polyhedron;
}

}  // namespace gnomon::occt

extern "C" Standard_EXPORT const gnomon::ifc::Kernel gnomon_kernel;
const gnomon::ifc::Kernel gnomon_kernel{gnomon::occt::combine, gnomon::occt::tessellate};
