#include "engine/formats/ifc/triangles.h"

#include "engine/formats/polygons.h"

namespace gnomon::ifc {
namespace {

bool has_area(const dvec3& a, const dvec3& b, const dvec3& c) {
    return glm::length(glm::cross(b - a, c - a)) > 1e-10 * glm::distance(a, b) * glm::distance(a, c);
}

Model triangulated(const Polyhedron& solid) {
    Model mesh;
    const bool has_colors =
        std::any_of(solid.faces.begin(), solid.faces.end(), [](const Face& face) { return face.color.has_value(); });
    if (!has_colors) mesh.positions = solid.points;
    for_each_triangle(solid, [&](uvec3 corners, const Face& face) {
        if (!has_area(solid.points[corners.x], solid.points[corners.y], solid.points[corners.z])) return;
        for (int corner = 0; corner < 3 && has_colors; ++corner) {
            mesh.positions.push_back(solid.points[corners[corner]]);
            mesh.colors.emplace_back(face.color.value_or(Material{}.color), 1);
            corners[corner] = static_cast<uint32_t>(mesh.positions.size() - 1);
        }
        mesh.triangles.push_back(corners);
    });
    return mesh;
}

}  // namespace

void for_each_triangle(const Polyhedron& polyhedron, const std::function<void(const uvec3&, const Face&)>& visit) {
    Model mesh{.positions = polyhedron.points};
    Triangulator polygons;
    std::vector<size_t> ends;
    for (const Face& face : polyhedron.faces) {
        face.rings.size() == 1 ? polygons.add(face.rings[0], mesh.triangles)
                               : polygons.add_with_holes(face.rings, mesh);
        ends.push_back(mesh.triangles.size());
    }
    polygons.triangulate_concave(mesh);
    for (size_t face = 0, triangle = 0; face < ends.size(); ++face) {
        for (; triangle < ends[face]; ++triangle) visit(mesh.triangles[triangle], polyhedron.faces[face]);
    }
}

Model mesh_of(const Solids& solids) {
    Model mesh;
    for (const Polyhedron& solid : solids) append(mesh, triangulated(solid));
    close_part(mesh, 0, 0);
    return mesh;
}

}  // namespace gnomon::ifc
