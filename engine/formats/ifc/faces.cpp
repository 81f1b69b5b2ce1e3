#include "engine/formats/ifc/faces.h"

#include <algorithm>

#include "engine/formats/ifc/products.h"
#include "engine/formats/ifc/profiles.h"
#include "engine/formats/polygons.h"

namespace gnomon::ifc {
namespace {

using IndexRing = std::vector<uint32_t>;

void read_points(const Value& list, Model& mesh) {
    for (const Value& point : list[0].items()) mesh.positions.push_back(vector_of(point));
}

/// Gives each face's triangles their own vertices, in the face's colour. `ends` holds the end of each face's triangles.
void apply_face_colors(const Value& color_map, const std::vector<size_t>& ends, Model& mesh) {
    const std::vector<Value> colors = color_map[2][0].items();
    const std::vector<Value> choices = color_map[3].items();
    const std::vector<dvec3> shared = std::move(mesh.positions);
    mesh.positions.clear();
    size_t triangle = 0;
    for (size_t face = 0; face < ends.size(); ++face) {
        const vec3 color =
            face < choices.size() ? vec3(vector_of(colors[choices[face].index(colors.size())])) : Material{}.color;
        for (; triangle < ends[face]; ++triangle) {
            for (int corner = 0; corner < 3; ++corner) {
                mesh.positions.push_back(shared[mesh.triangles[triangle][corner]]);
                mesh.colors.emplace_back(glm::clamp(color, 0.0F, 1.0F), 1);
                mesh.triangles[triangle][corner] = static_cast<uint32_t>(mesh.positions.size() - 1);
            }
        }
    }
}

Model read_face_set(const Value& item, const Value& color_map) {
    const bool is_polygonal = item.type() == "IFCPOLYGONALFACESET";
    Model mesh;
    read_points(item[0], mesh);
    // In the first edition of IFC4, this attribute holds lists of normal indices. Later editions put the point indices
    // here.
    std::vector<Value> renumbered = item[is_polygonal ? 3 : 4].items();
    if (!renumbered.empty() && renumbered[0].is_list()) renumbered.clear();
    const auto ring_of = [&](const Value& indices) {
        IndexRing ring;
        for (const Value& index : indices.items()) {
            const Value& point = renumbered.empty() ? index : renumbered[index.index(renumbered.size())];
            ring.push_back(static_cast<uint32_t>(point.index(mesh.positions.size())));
        }
        return ring;
    };
    Triangulator polygons;
    std::vector<size_t> ends;
    for (const Value& face : item[is_polygonal ? 2 : 3].items()) {
        std::vector<IndexRing> rings{ring_of(is_polygonal ? face[0] : face)};
        for (const Value& hole : face[1].items()) rings.push_back(ring_of(hole));
        polygons.add_with_holes(std::move(rings), mesh);
        ends.push_back(mesh.triangles.size());
    }
    polygons.triangulate_concave(mesh);
    if (color_map) apply_face_colors(color_map, ends, mesh);
    return mesh;
}

/// Returns false if a face is not bounded by straight lines.
bool read_shell(const Value& shell, Triangulator& polygons, Model& mesh) {
    for (const Value& face : shell[0].items()) {
        std::vector<IndexRing> rings;
        for (const Value& bound : face[0].items()) {
            if (bound[0].type() != "IFCPOLYLOOP") return false;
            IndexRing& ring = rings.emplace_back();
            for (const Value& point : bound[0][0].items()) {
                ring.push_back(static_cast<uint32_t>(mesh.positions.size()));
                mesh.positions.push_back(vector_of(point[0]));
            }
            if (bound[1].text() == ".F.") std::reverse(ring.begin(), ring.end());
        }
        // The outer boundary need not be marked as such, so take the widest ring.
        const auto width = [&](const IndexRing& ring) {
            Bounds box;
            for (const uint32_t vertex : ring) box.grow(mesh.positions[vertex]);
            return box.diagonal();
        };
        if (rings.size() > 1)
            std::iter_swap(rings.begin(),
                           std::max_element(rings.begin(), rings.end(), [&](const IndexRing& a, const IndexRing& b) {
                               return width(a) < width(b);
                           }));
        polygons.add_with_holes(std::move(rings), mesh);
        require_within_limits(mesh.triangles.size(), mesh.positions.size());
    }
    return true;
}

}  // namespace

std::optional<Model> read_faces(const Value& item, const Value& color_map) {
    const std::string_view type = item.type();
    if (type == "IFCTRIANGULATEDFACESET" || type == "IFCTRIANGULATEDIRREGULARNETWORK" || type == "IFCPOLYGONALFACESET")
        return read_face_set(item, color_map);
    const bool is_solid = type.starts_with("IFCFACETEDBREP");
    if (!is_solid && type != "IFCSHELLBASEDSURFACEMODEL" && type != "IFCFACEBASEDSURFACEMODEL") return std::nullopt;
    std::vector<Value> shells = item[is_solid ? 1 : 0].items();
    if (is_solid) shells.insert(shells.begin(), item[0]);
    Model mesh;
    Triangulator polygons;
    for (const Value& shell : shells) {
        if (!read_shell(shell, polygons, mesh)) return std::nullopt;
    }
    polygons.triangulate_concave(mesh);
    return mesh;
}

std::optional<Model> read_extrusion(const Value& item, double radians_per_unit) {
    std::optional<Profile> profile =
        item.type() == "IFCEXTRUDEDAREASOLID" ? read_profile(item[0], radians_per_unit) : std::nullopt;
    if (!profile) return std::nullopt;
    const dvec3 step = item[3].number() * glm::normalize(vector_of(item[2][0]));
    Model mesh;
    Triangulator polygons;
    std::array<std::vector<IndexRing>, 2> caps;
    for (std::vector<dvec3>& points : *profile) {
        // Seen from the far end, the outline must run counter-clockwise, and the holes clockwise.
        double winding = 0;
        for (size_t at = 2; at < points.size(); ++at)
            winding += glm::dot(glm::cross(points[at - 1] - points[0], points[at] - points[0]), step);
        if ((winding > 0) != caps[0].empty()) std::reverse(points.begin(), points.end());
        const auto first = static_cast<uint32_t>(mesh.positions.size());
        const auto count = static_cast<uint32_t>(2 * points.size());
        for (const dvec3& point : points) mesh.positions.insert(mesh.positions.end(), {point, point + step});
        for (std::vector<IndexRing>& cap : caps) cap.emplace_back();
        for (uint32_t at = 0; at < count; at += 2) {
            const uint32_t next = first + (at + 2) % count;
            polygons.add(std::array{first + at, next, next + 1, first + at + 1}, mesh.triangles);
            caps[0].back().push_back(first + count - 2 - at);
            caps[1].back().push_back(first + at + 1);
        }
    }
    for (std::vector<IndexRing>& cap : caps) polygons.add_with_holes(std::move(cap), mesh);
    polygons.triangulate_concave(mesh);
    transform(mesh, matrix_of_axes(item[1]));
    return mesh;
}

}  // namespace gnomon::ifc
