#include "engine/formats/ifc/faces.h"

#include <algorithm>

#include "engine/formats/ifc/axes.h"
#include "engine/formats/ifc/class_names.h"
#include "engine/formats/ifc/curved_faces.h"
#include "engine/formats/ifc/profiles.h"

namespace gnomon::ifc {
namespace {

Polyhedron read_face_set(const Value& item, const Value& color_map) {
    const bool is_polygonal = item.type() == "IFCPOLYGONALFACESET";
    Polyhedron mesh;
    for (const Value& point : item[0][0].items()) mesh.points.push_back(vector_of(point));
    // In the first edition of IFC4, this attribute holds lists of normal indices. Later editions put the point indices
    // here.
    std::vector<Value> renumbered = item[is_polygonal ? 3 : 4].items();
    if (!renumbered.empty() && renumbered[0].is_list()) renumbered.clear();
    const auto ring_of = [&](const Value& indices) {
        IndexRing ring;
        for (const Value& index : indices.items()) {
            const Value& point = renumbered.empty() ? index : renumbered[index.index(renumbered.size())];
            ring.push_back(static_cast<uint32_t>(point.index(mesh.points.size())));
        }
        return ring;
    };
    const std::vector<Value> colors = color_map[2][0].items();
    const std::vector<Value> choices = color_map[3].items();
    size_t count = 0;
    for (const Value& face : item[is_polygonal ? 2 : 3].items()) {
        std::vector<IndexRing> rings{ring_of(is_polygonal ? face[0] : face)};
        for (const Value& hole : face[1].items()) rings.push_back(ring_of(hole));
        std::optional<vec3> color;
        if (count < choices.size())
            color = glm::clamp(vector_of(colors[choices[count++].index(colors.size())]), 0.0, 1.0);
        add_face(mesh, std::move(rings), color);
    }
    return mesh;
}

void add_polygon(const std::vector<Points>& loops, Polyhedron& mesh) {
    std::vector<IndexRing> rings;
    for (const Points& loop : loops) rings.push_back(add_ring(mesh, loop));
    add_face(mesh, std::move(rings));
}

Points points_of_bound(const Value& bound, Context& context) {
    Points points;
    const Value loop = bound[0];
    if (loop.type() == "IFCPOLYLOOP") {
        for (const Value& point : loop[0].items()) points.push_back(vector_of(point[0]));
    } else if (loop.type() == "IFCEDGELOOP") {
        for (const Value& use : loop[0].items()) {
            const Points edge = sample_edge(use[2], context);
            use[3].text() == ".F." ? points.insert(points.end(), edge.rbegin(), edge.rend() - 1)
                                   : points.insert(points.end(), edge.begin(), edge.end() - 1);
        }
    }
    if (bound[1].text() == ".F.") std::reverse(points.begin(), points.end());
    return points;
}

void read_shell(const Value& shell, Context& context, Polyhedron& mesh) {
    for (const Value& face : shell[0].items()) {
        const Value surface = face[1];
        if (surface && surface.type() != "IFCPLANE" && face[0][0][0].type() != "IFCPOLYLOOP") {
            add_faces(mesh, read_curved_face(face, context));
            continue;
        }
        std::vector<Points> loops;
        for (const Value& bound : face[0].items()) loops.push_back(points_of_bound(bound, context));
        add_polygon(loops, mesh);
    }
}

Polyhedron read_bounded_plane(const Value& item, Context& context) {
    Profile loops{sample_ring(item[1], context)};
    for (const Value& hole : item[2].items()) loops.push_back(sample_ring(hole, context));
    Polyhedron mesh;
    add_polygon(transformed_profile(matrix_of_axes(item[0][0]), loops), mesh);
    return mesh;
}

}  // namespace

std::optional<Solids> read_faces(const Value& item, const Value& color_map, Context& context) {
    const std::string_view type = item.type();
    if (type == "IFCTRIANGULATEDFACESET" || type == "IFCTRIANGULATEDIRREGULARNETWORK" || type == "IFCPOLYGONALFACESET")
        return Solids{read_face_set(item, color_map)};
    if (type == "IFCCURVEBOUNDEDPLANE") return Solids{read_bounded_plane(item, context)};
    if (type.ends_with("BSPLINESURFACEWITHKNOTS")) return Solids{read_whole_surface(item, context)};
    const bool is_solid = type.starts_with("IFCFACETEDBREP") || type.starts_with("IFCADVANCEDBREP");
    if (!is_solid && type != "IFCSHELLBASEDSURFACEMODEL" && type != "IFCFACEBASEDSURFACEMODEL") return std::nullopt;
    Solids solids(1);
    if (is_solid) read_shell(item[0], context, solids[0]);
    for (const Value& shell : item[is_solid ? 1 : 0].items())
        read_shell(shell, context, is_solid ? solids[0] : solids.emplace_back());
    return solids;
}

}  // namespace gnomon::ifc
