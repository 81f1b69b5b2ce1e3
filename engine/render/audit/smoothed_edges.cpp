// A coarse cylinder or a scan also has smooth normals across sharp edges, on purpose. It is a fault where the edge is
// about square and borders a flat face of some width, whose shading it bends.
#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "engine/render/audit/suspect.h"

namespace gnomon {
namespace {

/// An edge is hard from 75 degrees, which leaves a five-sided tube alone. Past 150 it is the rim of a sheet.
constexpr float hard_cosine = 0.26F;
constexpr float rim_cosine = -0.87F;
/// In a sheet, which may be a folded leaf, it must be square to within 3 degrees.
constexpr float square_cosine = 0.05F;
constexpr double min_bend_degrees = 20;

double bend_of(const dvec3& normal, const Facet& facet) {
    return glm::degrees(std::acos(std::min(std::abs(glm::dot(normal, dvec3(facet.normal))), 1.0)));
}

bool is_hard_and_smoothed(const Surfaces& surfaces, const Facet& facet, const std::array<dvec3, 3>& normals,
                          size_t edge) {
    const uint32_t twin = facet.twins.at(edge);
    if (twin == no_facet) return false;
    const Facet& other = surfaces.facets()[twin / 3];
    const float cosine = glm::dot(facet.normal, other.normal);
    if (cosine > hard_cosine || cosine < rim_cosine || other.is_reversed != facet.is_reversed) return false;
    if (surfaces.shells()[facet.shell].is_sheet() && std::abs(cosine) > square_cosine) return false;
    const auto others = surfaces.normals_of(other);
    const size_t end = (edge + 1) % 3;
    return others && glm::dot(normals.at(edge), others->at((twin + 1) % 3)) > 0.98 &&
           glm::dot(normals.at(end), others->at(twin % 3)) > 0.98 &&
           bend_of(normals.at(edge), facet) + bend_of(normals.at(end), facet) > 2 * min_bend_degrees;
}

struct BentFace {
    std::vector<uint32_t> facets;
    double degrees_by_area = 0;
    double max_degrees = 0;
};

BentFace bent_part_of(const AuditContext& context, const FacetGroup& face) {
    const Surfaces& surfaces = context.surfaces;
    if (face.count < 2 || face.area < context.min_area()) return {};
    BentFace bent;
    std::vector<vec3> edges;
    for (const uint32_t index : surfaces.members(face)) {
        const Facet& facet = surfaces.facets()[index];
        const Material& material = surfaces.material_of(facet);
        const auto normals = surfaces.normals_of(facet);
        // A normal map may be baked to undo the bend, and a cut-out is foliage, whose normals follow the crown.
        if (!normals || material.unlit || material.normal_map.texture >= 0 || material.alpha_mode == AlphaMode::mask)
            continue;
        const std::array bends{bend_of((*normals)[0], facet), bend_of((*normals)[1], facet),
                               bend_of((*normals)[2], facet)};
        if (std::ranges::max(bends) < min_bend_degrees) continue;
        bent.facets.push_back(index);
        bent.degrees_by_area += facet.area * (bends[0] + bends[1] + bends[2]) / 3;
        bent.max_degrees = std::max(bent.max_degrees, std::ranges::max(bends));
        for (size_t edge = 0; edge < 3; ++edge) {
            if (is_hard_and_smoothed(surfaces, facet, *normals, edge)) edges.push_back(facet.edge(edge));
        }
    }
    if (edges.empty()) return {};
    double length = 0;
    bool are_parallel = true;
    for (const vec3& edge : edges) {
        length += glm::length(edge);
        are_parallel = are_parallel && std::abs(glm::dot(glm::normalize(edge), glm::normalize(edges.front()))) > 0.9F;
    }
    // With hard edges in one direction only, a narrow face is the side of a stem or half of a folded leaf.
    const double width = surfaces.area_of(bent.facets) / std::max(length / 2, face.size);
    return width > (are_parallel ? 8 : 1) * context.min_width() ? bent : BentFace();
}

}  // namespace

std::vector<Suspect> find_smoothed_edges(const AuditContext& context) {
    const Surfaces& surfaces = context.surfaces;
    std::vector<BentFace> faces(surfaces.faces().size());
    const auto shell_of = [&](const FacetGroup& face) {
        return surfaces.facets()[surfaces.members(face).front()].shell;
    };
    std::vector<double> flat_areas(surfaces.shells().size());
    for (const FacetGroup& face : surfaces.faces()) flat_areas[shell_of(face)] += face.count > 1 ? face.area : 0;
    tbb::parallel_for(size_t{0}, faces.size(), [&](size_t index) {
        const FacetGroup& face = surfaces.faces()[index];
        // In a rough surface, a few pairs of triangles are coplanar by chance.
        if (flat_areas[shell_of(face)] > 0.25 * surfaces.shells()[shell_of(face)].area)
            faces[index] = bent_part_of(context, face);
    });
    std::map<uint32_t, BentFace> by_object;
    for (const BentFace& face : faces) {
        if (face.facets.empty()) continue;
        BentFace& all = by_object[surfaces.object_of(surfaces.facets()[face.facets.front()])];
        all.facets.insert(all.facets.end(), face.facets.begin(), face.facets.end());
        all.degrees_by_area += face.degrees_by_area;
        all.max_degrees = std::max(all.max_degrees, face.max_degrees);
    }
    std::vector<Suspect> suspects;
    for (auto& [object, bent] : by_object) {
        // A few such faces turn up in any detailed curved surface.
        const double area = surfaces.area_of(bent.facets);
        const double share = area / surfaces.object_area(object);
        if (share < (area > 100 * context.min_area() ? 0.005 : 0.03)) continue;
        Suspect suspect{{ShadowFault::smoothed_edge, {object}}};
        suspect.finding.problem =
            fmt::format("Hard edges of {} are smoothed, so its flat faces are shaded as if bent by up to {:.0f}°.",
                        context.quoted(object), bent.max_degrees);
        suspect.finding.advice = "Mark the edges sharp, or smooth by angle, and export the normals again.";
        // Tilting a normal by a small angle changes its light by up to that angle, in radians, and by half on average.
        suspect.severity = glm::radians(bent.degrees_by_area / area) / 2;
        suspect.facets = std::move(bent.facets);
        suspects.push_back(std::move(suspect));
    }
    return suspects;
}

}  // namespace gnomon
