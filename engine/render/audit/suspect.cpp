#include "engine/render/audit/suspect.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/scene/units.h"

namespace gnomon {
namespace {

constexpr size_t max_outline = 400;
/// A surface that is less open than this lies in a crevice, or is buried.
constexpr double min_openness = 0.24;

/// The borders of the marked area, and the creases within it, as far as they are nearest to `spot`.
std::vector<LineSegment> outline_of(const Surfaces& surfaces, std::span<const uint32_t> sorted_facets,
                                    const dvec3& spot) {
    std::vector<LineSegment> lines;
    for (const uint32_t index : sorted_facets) {
        const Facet& facet = surfaces.facets()[index];
        const std::array<dvec3, 3> corners = surfaces.corners_of(facet);
        for (size_t edge = 0; edge < 3; ++edge) {
            const uint32_t other = facet.twins.at(edge) / 3;
            const bool is_inner = facet.twins.at(edge) != no_facet && std::ranges::binary_search(sorted_facets, other);
            if (!is_inner || (other > index && surfaces.facets()[other].face != facet.face))
                lines.push_back({corners.at(edge), corners.at((edge + 1) % 3)});
        }
    }
    if (lines.size() <= max_outline) return lines;
    // Long lines outline more, so they are kept from farther away.
    std::ranges::nth_element(lines, lines.begin() + max_outline, {}, [&](const LineSegment& line) {
        return glm::distance((line[0] + line[1]) / 2.0, spot) - 4 * glm::distance(line[0], line[1]);
    });
    return {lines.begin(), lines.begin() + max_outline};
}

/// The size of the marked area around the spot: all of it if it is compact, and one piece if it is scattered.
double extent_around(const Surfaces& surfaces, std::span<const uint32_t> facets, const dvec3& spot) {
    const double reach = 4 * std::sqrt(surfaces.area_of(facets));
    double radius = 0;
    for (const uint32_t index : facets) {
        for (const dvec3& corner : surfaces.corners_of(surfaces.facets()[index])) {
            if (glm::distance(corner, spot) < reach) radius = std::max(radius, glm::distance(corner, spot));
        }
    }
    return radius > 0 ? 1.5 * radius : reach;
}

}  // namespace

std::string AuditContext::quoted(uint32_t object) const {
    const std::string& name = scene().objects[object].name;
    return name.empty() ? fmt::format("object {}", object) : fmt::format("\"{}\"", name);
}

std::string AuditContext::light_name(size_t light) const {
    const std::string& name = settings.lighting.lights[light].name;
    return name.empty() ? fmt::format("Light {}", light) : name;
}

std::string AuditContext::length(double value) const {
    return length_text(value, unit_of(scene(), settings), 2);
}

void weigh_facets(const AuditContext& context, std::vector<Suspect>& suspects) {
    const Surfaces& surfaces = context.surfaces;
    std::erase_if(suspects, [&](const Suspect& suspect) {
        return !suspect.facets.empty() && surfaces.area_of(suspect.facets) < context.min_area();
    });
    std::vector<SamplePoint> points;
    std::vector<size_t> ends;
    for (Suspect& suspect : suspects) {
        std::ranges::sort(suspect.facets);
        const double count = std::clamp(surfaces.area_of(suspect.facets) / context.min_area(), 8.0, 48.0);
        for (SamplePoint& point : surfaces.spread_over(suspect.facets, static_cast<size_t>(count))) {
            point.rounding += suspect.lift;
            points.insert(points.end(), {point, point.other_side()});
        }
        ends.push_back(points.size());
    }
    const std::vector<LightAtPoint> light = context.illumination.at(points);

    std::vector<Suspect> kept;
    for (size_t index = 0, first = 0; index < suspects.size(); first = ends[index++]) {
        Suspect& suspect = suspects[index];
        if (suspect.facets.empty()) {
            kept.push_back(std::move(suspect));
            continue;
        }
        suspect.count = suspect.facets.size();
        suspect.measure = surfaces.area_of(suspect.facets);
        const double area = 2 * suspect.measure / static_cast<double>(ends[index] - first);
        double open_area = 0;
        double best = 0;
        dvec3 center(0);
        for (size_t at = first; at < ends[index]; ++at)
            center += points[at].position / static_cast<double>(ends[index] - first);
        for (size_t at = first; at < ends[index]; ++at) {
            // The even points are on the front, where a flipped face looks right.
            if (light[at].openness < min_openness || (suspect.finding.kind == ShadowFault::flipped_face && at % 2 == 0))
                continue;
            open_area += area;
            suspect.flux += suspect.severity * area * light[at].irradiance;
            const double score = light[at].openness * light[at].irradiance /
                                 (std::sqrt(suspect.measure) + glm::distance(points[at].position, center));
            if (score > best) suspect.spot = points[at];
            best = std::max(best, score);
        }
        if (open_area < context.min_area()) continue;
        suspect.finding.position = suspect.spot.position;
        suspect.finding.outline = outline_of(surfaces, suspect.facets, suspect.spot.position);
        suspect.extent = extent_around(surfaces, suspect.facets, suspect.spot.position);
        suspect.facets = {};
        kept.push_back(std::move(suspect));
    }
    suspects = std::move(kept);
}

std::vector<LineSegment> box_outline(const dvec3& center, double size) {
    const auto corner = [&](unsigned bits) {
        return center + size * (dvec3(bits & 1U, bits >> 1U & 1U, bits >> 2U) - 0.5);
    };
    std::vector<LineSegment> lines;
    for (unsigned bits = 0; bits < 8; ++bits) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((bits & axis) == 0) lines.push_back({corner(bits), corner(bits | axis)});
        }
    }
    return lines;
}

}  // namespace gnomon
