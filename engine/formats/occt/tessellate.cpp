#include <BRepBuilderAPI_MakeEdge.hxx>
#include <BRepBuilderAPI_MakeFace.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <Geom_BSplineCurve.hxx>
#include <Geom_BSplineSurface.hxx>
#include <Geom_CylindricalSurface.hxx>
#include <Geom_SphericalSurface.hxx>
#include <Geom_SurfaceOfLinearExtrusion.hxx>
#include <Geom_SurfaceOfRevolution.hxx>
#include <Geom_ToroidalSurface.hxx>
#include <Poly_Triangulation.hxx>
#include <Precision.hxx>
#include <ShapeFix_Shape.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Face.hxx>
#include <TopoDS_Wire.hxx>
#include <gp_Ax3.hxx>
#include <map>

#include "engine/formats/occt/shapes.h"

namespace gnomon::occt {
namespace {

/// Open CASCADE takes each knot once, with its multiplicity.
struct Knots {
    explicit Knots(const std::vector<double>& repeated) {
        std::map<double, int> counts;
        for (const double knot : repeated) ++counts[knot];
        values.Resize(1, static_cast<int>(counts.size()), false);
        multiplicities.Resize(1, static_cast<int>(counts.size()), false);
        for (int at = 1; const auto& [knot, count] : counts) {
            values(at) = knot;
            multiplicities(at++) = count;
        }
    }

    NCollection_Array1<double> values;
    NCollection_Array1<int> multiplicities;
};

Handle(Geom_Curve) polyline_of(const std::vector<dvec3>& points) {
    NCollection_Array1<gp_Pnt> poles(0, static_cast<int>(points.size()) - 1);
    std::vector<double> lengths{0};
    for (size_t at = 0; at < points.size(); ++at) {
        poles(static_cast<int>(at)) = xyz_of(points[at]);
        lengths.push_back(at == 0 ? 0 : lengths.back() + glm::distance(points[at - 1], points[at]));
    }
    lengths.push_back(lengths.back());
    const Knots knots(lengths);
    return new Geom_BSplineCurve(poles, knots.values, knots.multiplicities, 1);
}

Handle(Geom_Surface) spline_of(const ifc::Surface& surface) {
    const auto rows = static_cast<int>(surface.knots[0].size() - surface.degrees[0] - 1);
    const int columns = static_cast<int>(surface.points.size()) / rows;
    NCollection_Array2<gp_Pnt> poles(1, rows, 1, columns);
    NCollection_Array2<double> weights(1, rows, 1, columns);
    for (int at = 0; at < rows * columns; ++at) {
        poles(1 + at / columns, 1 + at % columns) = xyz_of(surface.points[static_cast<size_t>(at)]);
        weights(1 + at / columns, 1 + at % columns) = surface.weights[static_cast<size_t>(at)];
    }
    const Knots u(surface.knots[0]);
    const Knots v(surface.knots[1]);
    return new Geom_BSplineSurface(poles, weights, u.values, v.values, u.multiplicities, v.multiplicities,
                                   static_cast<int>(surface.degrees[0]), static_cast<int>(surface.degrees[1]));
}

Handle(Geom_Surface) surface_of(const ifc::Surface& surface) {
    using enum ifc::Surface::Kind;
    const gp_Ax3 axes(xyz_of(surface.frame[3]), xyz_of(surface.frame[2]), xyz_of(surface.frame[0]));
    switch (surface.kind) {
        case cylinder: return new Geom_CylindricalSurface(axes, surface.radii.x);
        case sphere: return new Geom_SphericalSurface(axes, surface.radii.x);
        case torus: return new Geom_ToroidalSurface(axes, surface.radii.x, surface.radii.y);
        case extrusion: return new Geom_SurfaceOfLinearExtrusion(polyline_of(surface.points), axes.Direction());
        case revolution: return new Geom_SurfaceOfRevolution(polyline_of(surface.points), axes.Axis());
        default: return spline_of(surface);
    }
}

TopoDS_Shape face_of(const ifc::CurvedFace& source, double sagitta) {
    if (source.loops.empty()) return BRepBuilderAPI_MakeFace(surface_of(source.surface), Precision::Confusion()).Face();
    const BRep_Builder builder;
    std::map<std::array<double, 3>, TopoDS_Vertex> vertices;
    const auto vertex_at = [&](const dvec3& point) {
        TopoDS_Vertex& vertex = vertices[{point.x, point.y, point.z}];
        if (vertex.IsNull()) builder.MakeVertex(vertex, xyz_of(point), Precision::Confusion());
        return vertex;
    };
    std::vector<TopoDS_Shape> edges;
    for (const std::vector<dvec3>& points : source.edges) {
        if (points.size() == 2 && points[0] == points[1]) {
            edges.emplace_back();
            continue;
        }
        const Handle(Geom_Curve) curve = polyline_of(points);
        edges.push_back(BRepBuilderAPI_MakeEdge(curve, vertex_at(points.front()), vertex_at(points.back()),
                                                curve->FirstParameter(), curve->LastParameter())
                            .Edge());
    }
    TopoDS_Face face;
    builder.MakeFace(face, surface_of(source.surface), Precision::Confusion());
    for (const auto& loop : source.loops) {
        TopoDS_Wire wire;
        builder.MakeWire(wire);
        for (const auto& [edge, forward] : loop) {
            if (!edges[edge].IsNull()) builder.Add(wire, forward ? edges[edge] : edges[edge].Reversed());
        }
        builder.Add(face, wire);
    }
    // This projects the edges onto the surface, and adds seams and the edges at poles.
    ShapeFix_Shape fix(face);
    fix.SetPrecision(sagitta / 10);
    fix.SetMaxTolerance(10 * sagitta);
    fix.Perform();
    return fix.Shape();
}

}  // namespace

ifc::Polyhedron tessellate(const ifc::CurvedFace& face, double sagitta) try {
    const TopoDS_Shape shape = face_of(face, sagitta);
    const BRepMesh_IncrementalMesh mesher(shape, sagitta);
    ifc::Polyhedron mesh;
    for (TopExp_Explorer faces(shape, TopAbs_FACE); faces.More(); faces.Next()) {
        TopLoc_Location unmoved;
        const Handle(Poly_Triangulation) triangles = BRep_Tool::Triangulation(TopoDS::Face(faces.Current()), unmoved);
        if (triangles.IsNull()) return {};
        ifc::Polyhedron piece;
        for (int at = 1; at <= triangles->NbNodes(); ++at) piece.points.push_back(vector_of(triangles->Node(at)));
        for (int at = 1; at <= triangles->NbTriangles(); ++at) {
            const auto corner = [&](int which) { return static_cast<uint32_t>(triangles->Triangle(at)(which) - 1); };
            piece.faces.push_back({{{corner(1), corner(2), corner(3)}}});
        }
        ifc::add_faces(mesh, std::move(piece));
    }
    return mesh;
} catch (const Standard_Failure&) {
    return {};
}

}  // namespace gnomon::occt
