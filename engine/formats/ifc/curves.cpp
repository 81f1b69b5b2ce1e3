#include "engine/formats/ifc/curves.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "engine/formats/ifc/products.h"

namespace gnomon::ifc {
namespace {

using Points = std::vector<dvec3>;

constexpr double full_turn = 2 * std::numbers::pi;

int steps_for(double angle) {
    return std::abs(angle) <= full_turn ? static_cast<int>(std::ceil(std::abs(angle) / full_turn * 36 - 1e-9)) : 0;
}

/// Adds the arc from `a` through `b` to `c`.
void add_arc(const dvec3& a, const dvec3& b, const dvec3& c, Points& points) {
    const dvec3 u = b - a;
    const dvec3 v = c - a;
    const dvec3 normal = glm::cross(u, v);
    points.push_back(a);
    if (glm::length(normal) > 1e-9 * glm::dot(v, v)) {
        const dvec3 to_center =
            glm::cross(glm::dot(u, u) * v - glm::dot(v, v) * u, normal) / (2 * glm::dot(normal, normal));
        const dvec3 axis = glm::normalize(normal);
        const double angle = std::numbers::pi + std::atan2(glm::dot(glm::cross(to_center, v - to_center), axis),
                                                           glm::dot(to_center, v - to_center));
        const int steps = steps_for(angle);
        for (int step = 1; step < steps; ++step)
            points.push_back(a + to_center - glm::angleAxis(angle * step / steps, axis) * to_center);
    }
    points.push_back(c);
}

Points sample_indexed(const Value& curve) {
    Points listed;
    for (const Value& point : curve[0][0].items()) listed.push_back(vector_of(point));
    if (!curve[1]) return listed;
    Points points;
    for (const Value& segment : curve[1].items()) {
        Points own;
        for (const Value& index : segment[0].items()) own.push_back(listed[index.index(listed.size())]);
        if (segment.type() == "IFCARCINDEX" && own.size() == 3) {
            add_arc(own[0], own[1], own[2], points);
        } else {
            points.insert(points.end(), own.begin(), own.end());
        }
    }
    return points;
}

/// An end of a trimmed curve is a point, a parameter, or both.
Value end_of(const Value& choices) {
    const std::vector<Value> items = choices.items();
    const auto point = std::find_if(items.begin(), items.end(), [](const Value& item) { return item.is_entity(); });
    return point == items.end() ? choices[0] : *point;
}

/// Samples a circle or an ellipse; all of it if `trimmed` is empty.
Points sample_conic(const Value& conic, const Value& trimmed, double radians_per_unit) {
    const dmat4 frame = matrix_of_axes(conic[0]);
    const dvec2 radii(conic[1].number(), conic[2].number_or(conic[1].number()));
    const auto angle_of = [&](const Value& end) {
        if (!end.is_entity()) return end.number() * radians_per_unit;
        const dvec2 local = dvec2(glm::inverse(frame) * glm::dvec4(vector_of(end[0]), 1)) / radii;
        return std::atan2(local.y, local.x);
    };
    const double start = trimmed ? angle_of(end_of(trimmed[1])) : 0;
    const double sense = trimmed[3].text() == ".F." ? -1 : 1;
    double sweep = trimmed ? glm::mod(sense * (angle_of(end_of(trimmed[2])) - start), full_turn) : 0;
    if (sweep < 1e-9) sweep = full_turn;
    Points points;
    for (int step = 0, steps = std::max(steps_for(sweep), 1); step <= steps; ++step) {
        const double angle = start + sense * sweep * step / steps;
        points.emplace_back(frame * glm::dvec4(radii * dvec2(std::cos(angle), std::sin(angle)), 0, 1));
    }
    return points;
}

Points sample_line(const Value& line, const Value& trimmed) {
    const dvec3 step = line[1][1].number() * glm::normalize(vector_of(line[1][0][0]));
    const auto point_at = [&](const Value& end) {
        return end.is_entity() ? vector_of(end[0]) : vector_of(line[0][0]) + end.number() * step;
    };
    Points ends{point_at(end_of(trimmed[1])), point_at(end_of(trimmed[2]))};
    // Some exporters list the ends in the line's order, whichever way the curve runs.
    if (trimmed[3].text() == ".F." && glm::dot(ends[1] - ends[0], step) > 0) std::swap(ends[0], ends[1]);
    return ends;
}

/// Samples any curve but a composite one.
std::optional<Points> sample_simple(const Value& curve, double radians_per_unit) {
    const bool is_trimmed = curve.type() == "IFCTRIMMEDCURVE";
    const Value basis = is_trimmed ? curve[0] : curve;
    if (basis.type() == "IFCCIRCLE" || basis.type() == "IFCELLIPSE")
        return sample_conic(basis, is_trimmed ? curve : Value(), radians_per_unit);
    if (basis.type() == "IFCLINE" && is_trimmed) return sample_line(basis, curve);
    if (curve.type() == "IFCINDEXEDPOLYCURVE") return sample_indexed(curve);
    if (curve.type() != "IFCPOLYLINE") return std::nullopt;
    Points points;
    for (const Value& point : curve[0].items()) points.push_back(vector_of(point[0]));
    return points;
}

}  // namespace

std::optional<Points> sample_curve(const Value& curve, double radians_per_unit) {
    std::optional<Points> points =
        curve.type() == "IFCCOMPOSITECURVE" ? Points() : sample_simple(curve, radians_per_unit);
    if (!points) return points;
    for (const Value& segment : curve.type() == "IFCCOMPOSITECURVE" ? curve[0].items() : std::vector<Value>()) {
        std::optional<Points> own = sample_simple(segment[2], radians_per_unit);
        if (!own) return own;
        if (segment[1].text() == ".F.") std::reverse(own->begin(), own->end());
        points->insert(points->end(), own->begin(), own->end());
        require_within_limits(points->size(), 0);
    }
    // Segments meet only to the precision of the file's digits, so merge points that nearly coincide.
    Bounds box;
    for (const dvec3& point : *points) box.grow(point);
    const auto coincide = [&](const dvec3& a, const dvec3& b) { return glm::distance(a, b) <= 1e-6 * box.diagonal(); };
    points->erase(std::unique(points->begin(), points->end(), coincide), points->end());
    if (points->size() < 2 || !std::isfinite(box.diagonal())) return std::nullopt;
    if (coincide(points->front(), points->back())) points->back() = points->front();
    return points;
}

}  // namespace gnomon::ifc
