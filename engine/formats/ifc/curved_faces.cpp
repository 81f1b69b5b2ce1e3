#include "engine/formats/ifc/curved_faces.h"

#include <map>

#include "engine/formats/ifc/axes.h"
#include "engine/formats/ifc/class_names.h"
#include "engine/formats/ifc/kernel.h"
#include "engine/formats/ifc/profiles.h"
#include "engine/formats/ifc/splines.h"

namespace gnomon::ifc {
namespace {

Surface read_spline_surface(const Value& source) {
    Surface surface{Surface::Kind::spline};
    const std::vector<Value> rows = source[2].items();
    for (const Value& row : rows) {
        for (const Value& point : row.items()) surface.points.push_back(vector_of(point[0]));
    }
    for (const Value& row : source[12].items()) {
        for (const Value& weight : row.items()) surface.weights.push_back(weight.number());
    }
    surface.weights.resize(surface.points.size(), 1);
    const std::array counts{rows.size(), source[2][0].items().size()};
    if (counts[0] * counts[1] != surface.points.size()) source.refuse("its rows of control points differ in length");
    for (size_t axis = 0; axis < 2; ++axis) {
        surface.degrees[axis] = source[axis].index(limits::spline_degree) + 1;
        surface.knots[axis] = read_knots(source[9 + axis], source[7 + axis], counts[axis], surface.degrees[axis]);
    }
    return surface;
}

Surface read_surface(const Value& source, Context& context) {
    using enum Surface::Kind;
    const std::string_view type = source.type();
    if (type.ends_with("BSPLINESURFACEWITHKNOTS")) return read_spline_surface(source);
    if (type == "IFCCYLINDRICALSURFACE" || type == "IFCSPHERICALSURFACE")
        return {type == "IFCSPHERICALSURFACE" ? sphere : cylinder, matrix_of_axes(source[0]),
                dvec2(source[1].number())};
    if (type == "IFCTOROIDALSURFACE")
        return {torus, matrix_of_axes(source[0]), {source[1].number(), source[2].number()}};
    const bool revolves = type == "IFCSURFACEOFREVOLUTION";
    if (!revolves && type != "IFCSURFACEOFLINEAREXTRUSION") refuse_kind(source);
    const dmat4 position = matrix_of_axes(source[1]);
    const dmat4 axis =
        revolves ? matrix_of_axes(source[2]) : frame_of(dvec3(0), direction_or(source[2], {0, 0, 1}), {1, 0, 0});
    return {revolves ? revolution : extrusion, position * axis, dvec2(0),
            transformed_profile(position, {sample_curve(source[0][2], context)})[0]};
}

Polyhedron tessellated(CurvedFace face, const Value& entity, Context& context) {
    const double metres = context.units.metres;
    face.surface.frame[3] *= dvec4(dvec3(metres), 1);
    face.surface.radii *= metres;
    for (dvec3& point : face.surface.points) point *= metres;
    face.edges = transformed_profile(matrix_of({.scale = dvec3(metres)}), std::move(face.edges));
    Polyhedron mesh = kernel().tessellate(face, context.sagitta * metres);
    if (mesh.faces.empty()) entity.refuse("its curved surface cannot be tessellated");
    context.spend(entity, mesh.points.size());
    transform(mesh, matrix_of({.scale = dvec3(1 / metres)}));
    return mesh;
}

}  // namespace

Points sample_edge(const Value& edge, Context& context) {
    const dvec3 start = vector_of(edge[0][0][0]);
    const dvec3 end = vector_of(edge[1][0][0]);
    if (edge.type() != "IFCEDGECURVE" || edge[2].type() == "IFCLINE") return {start, end};
    return sample_between(edge[2], start, end, edge[3].text() != ".F.", context);
}

Polyhedron read_curved_face(const Value& face, Context& context) {
    CurvedFace curved{read_surface(face[1], context)};
    const bool is_reversed = face[2].text() == ".F.";
    std::map<uint64_t, size_t> edges;
    for (const Value& bound : face[0].items()) {
        if (bound[0].type() != "IFCEDGELOOP") continue;
        const bool turns = is_reversed != (bound[1].text() == ".F.");
        std::vector<CurvedFace::EdgeUse>& loop = curved.loops.emplace_back();
        for (const Value& use : bound[0][0].items()) {
            const auto [entry, is_new] = edges.try_emplace(use[2].id(), curved.edges.size());
            if (is_new) curved.edges.push_back(sample_edge(use[2], context));
            loop.push_back({entry->second, turns == (use[3].text() == ".F.")});
        }
        if (turns) std::reverse(loop.begin(), loop.end());
    }
    Polyhedron mesh = tessellated(std::move(curved), face, context);
    if (is_reversed) flip(mesh);
    return mesh;
}

Polyhedron read_whole_surface(const Value& surface, Context& context) {
    return tessellated({read_surface(surface, context)}, surface, context);
}

}  // namespace gnomon::ifc
