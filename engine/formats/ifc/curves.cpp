#include "engine/formats/ifc/curves.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "engine/formats/ifc/axes.h"
#include "engine/formats/ifc/class_names.h"
#include "engine/formats/ifc/splines.h"

namespace gnomon::ifc {
namespace {

/// A sampled curve, with the ascending parameter of each point.
struct Path {
    Points points;
    std::vector<double> parameters;

    void add(const dvec3& point, double parameter) {
        points.push_back(point);
        parameters.push_back(parameter);
    }

    /// Appends points that share out a range of parameters evenly.
    void extend(const Points& more, double length) {
        const double start = parameters.empty() ? 0 : parameters.back();
        for (size_t at = 0; at < more.size(); ++at)
            add(more[at], start + length * static_cast<double>(at) / static_cast<double>(more.size() - 1));
    }

    double length() const { return parameters.back() - parameters.front(); }

    dvec3 at(double parameter) const {
        const auto next = static_cast<size_t>(
            std::upper_bound(parameters.begin() + 1, parameters.end() - 1, parameter) - parameters.begin());
        const double step = parameters[next] - parameters[next - 1];
        return glm::mix(points[next - 1], points[next],
                        step > 0 ? std::clamp((parameter - parameters[next - 1]) / step, 0.0, 1.0) : 0);
    }

    double parameter_of(const Trim& trim) const {
        const dvec3* point = std::get_if<dvec3>(&trim);
        if (point == nullptr) return std::clamp(std::get<double>(trim), parameters.front(), parameters.back());
        std::pair nearest(HUGE_VAL, parameters.front());
        for (size_t end = 1; end < points.size(); ++end) {
            const dvec3 chord = points[end] - points[end - 1];
            if (chord == dvec3(0)) continue;
            const double along = std::clamp(glm::dot(*point - points[end - 1], chord) / glm::dot(chord, chord), 0., 1.);
            nearest = std::min(nearest, {glm::distance(*point, points[end - 1] + along * chord),
                                         glm::mix(parameters[end - 1], parameters[end], along)});
        }
        return nearest.second;
    }

    Points between(double low, double high) const {
        Points part{at(low)};
        for (size_t index = 0; index < points.size(); ++index) {
            if (parameters[index] > low && parameters[index] < high) part.push_back(points[index]);
        }
        part.push_back(at(high));
        return part;
    }
};

Path path_of(const Value& curve, Context& context);

Path path_through(const Points& points, double length) {
    Path path;
    path.extend(points, length);
    return path;
}

Points reversed(Points points) {
    std::reverse(points.begin(), points.end());
    return points;
}

bool is_conic(const Value& curve) {
    return curve.type() == "IFCCIRCLE" || curve.type() == "IFCELLIPSE";
}

Points elliptic_arc(const dvec2& radii, double start, double sweep, int steps) {
    Points points;
    for (int step = 0; step <= steps; ++step) {
        const double angle = start + sweep * step / steps;
        points.emplace_back(radii * dvec2(std::cos(angle), std::sin(angle)), 0);
    }
    return points;
}

Path trim_conic(const Value& conic, const Trim& from, const Trim& to, bool forward, const Context& context) {
    const dmat4 frame = matrix_of_axes(conic[0]);
    const dvec2 radii(conic[1].number(), conic[2].number_or(conic[1].number()));
    const auto angle_of = [&](const Trim& trim) {
        if (const double* parameter = std::get_if<double>(&trim)) return *parameter * context.units.radians;
        const dvec2 local = dvec2((std::get<dvec3>(trim) - dvec3(frame[3])) * dmat3(frame)) / radii;
        return std::atan2(local.y, local.x);
    };
    const double sense = forward ? 1 : -1;
    double sweep = glm::mod(sense * (angle_of(to) - angle_of(from)), full_turn);
    // A whole turn is written with few digits, or with a rounded unit of angle.
    if (sweep < (std::holds_alternative<double>(to) && std::abs(angle_of(to) - angle_of(from)) > 1 ? 1e-3 : 1e-9))
        sweep = full_turn;
    Points points =
        elliptic_arc(radii, angle_of(from), sense * sweep, context.steps_for(sweep, std::max(radii.x, radii.y)));
    for (dvec3& point : points) point = transformed(frame, point);
    return path_through(points, sweep / context.units.radians);
}

Path trim_line(const Value& line, const Trim& from, const Trim& to) {
    const dvec3 step = line[1][1].number() * direction_or(line[1][0], {1, 0, 0});
    const auto point_at = [&](const Trim& trim) {
        const double* parameter = std::get_if<double>(&trim);
        return parameter != nullptr ? vector_of(line[0][0]) + *parameter * step : std::get<dvec3>(trim);
    };
    const Points ends{point_at(from), point_at(to)};
    return path_through(ends, step == dvec3(0) ? 1 : glm::distance(ends[0], ends[1]) / glm::length(step));
}

Path trim_path(const Path& whole, const Trim& from, const Trim& to, bool forward) {
    double low = whole.parameter_of(forward ? from : to);
    double high = whole.parameter_of(forward ? to : from);
    const bool is_loop = glm::distance(whole.points.front(), whole.points.back()) <=
                         1e-4 * glm::distance(whole.points[0], whole.at(whole.parameters[0] + whole.length() / 2));
    Points points;
    if (is_loop && high <= low) {
        points = whole.between(low, whole.parameters.back());
        const Points rest = whole.between(whole.parameters.front(), high);
        points.insert(points.end(), rest.begin(), rest.end());
        high += whole.length();
    } else {
        if (high < low) forward = !forward;
        points = whole.between(std::min(low, high), std::max(low, high));
    }
    return path_through(forward ? points : reversed(points), std::abs(high - low));
}

Path trim_curve(const Value& curve, const Trim& from, const Trim& to, bool forward, Context& context) {
    const auto trim = [&] {
        if (curve.type() == "IFCLINE") return trim_line(curve, from, to);
        if (is_conic(curve)) return trim_conic(curve, from, to, forward, context);
        return trim_path(path_of(curve, context), from, to, forward);
    };
    Path path = trim();
    // Trimming points are where the neighbouring curves end, so they are kept exactly.
    if (const dvec3* point = std::get_if<dvec3>(&from)) path.points.front() = *point;
    if (const dvec3* point = std::get_if<dvec3>(&to)) path.points.back() = *point;
    return path;
}

/// An end of an IfcTrimmedCurve is a point, a parameter, or both. A point does not depend on the unit of angle.
Trim read_trim(const Value& choices) {
    for (const Value& choice : choices.items()) {
        if (choice.is_entity()) return vector_of(choice[0]);
    }
    return choices[0].number();
}

Path indexed_path(const Value& curve, const Context& context) {
    Points listed;
    for (const Value& point : curve[0][0].items()) listed.push_back(vector_of(point));
    if (!curve[1]) return path_through(listed, static_cast<double>(listed.size()) - 1);
    Path path;
    for (const Value& segment : curve[1].items()) {
        Points own;
        for (const Value& index : segment[0].items()) own.push_back(listed[index.index(listed.size())]);
        if (segment.type() == "IFCARCINDEX" && own.size() == 3) {
            path.extend(arc_through(own[0], own[1], own[2], context), 1);
        } else if (own.size() > 1) {
            path.extend(own, static_cast<double>(own.size()) - 1);
        }
    }
    return path;
}

Path composite_path(const Value& curve, Context& context) {
    std::vector<Path> segments;
    for (const Value& segment : curve[0].items()) {
        if (segment.type() == "IFCCURVESEGMENT") refuse_kind(segment);
        Path& own = segments.emplace_back(path_of(segment[2], context));
        if (segment[1].text() == ".F.") own.points = reversed(std::move(own.points));
    }
    // Exporters disagree on what the senses of a segment and of its trimmed curve mean, so turn it to fit.
    const auto gap = [](const dvec3& point, const Points& next) {
        return std::min(glm::distance(point, next.front()), glm::distance(point, next.back()));
    };
    Path path;
    for (Path& segment : segments) {
        const Points& own = segment.points;
        const bool is_backward =
            path.points.empty()
                ? segments.size() > 1 &&
                      gap(own.front(), segments[1].points) + context.sagitta < gap(own.back(), segments[1].points)
                : gap(path.points.back(), own) + context.sagitta < glm::distance(path.points.back(), own.front());
        path.extend(is_backward ? reversed(own) : own, segment.length());
    }
    return path;
}

Path spline_path(const Value& curve, Context& context) {
    const Spline spline(curve);
    Path path;
    for (const double parameter : spline.parameters_for(context)) path.add(spline.at(parameter), parameter);
    return path;
}

Path unchecked_path_of(const Value& curve, Context& context) {
    const std::string_view type = curve.type();
    if (type == "IFCPOLYLINE") {
        Points points;
        for (const Value& point : curve[0].items()) points.push_back(vector_of(point[0]));
        return path_through(points, static_cast<double>(points.size()) - 1);
    }
    if (type == "IFCINDEXEDPOLYCURVE") return indexed_path(curve, context);
    if (type == "IFCTRIMMEDCURVE")
        return trim_curve(curve[0], read_trim(curve[1]), read_trim(curve[2]), curve[3].text() != ".F.", context);
    if (is_conic(curve)) return trim_conic(curve, 0.0, 0.0, true, context);
    if (type == "IFCLINE") return trim_line(curve, 0.0, 1.0);
    if (type.find("COMPOSITECURVE") != std::string_view::npos || type.ends_with("BOUNDARYCURVE"))
        return composite_path(curve, context);
    if (type.ends_with("BSPLINECURVEWITHKNOTS") || type.ends_with("BEZIERCURVE")) return spline_path(curve, context);
    if (type == "IFCSURFACECURVE" || type == "IFCSEAMCURVE" || type == "IFCINTERSECTIONCURVE")
        return path_of(curve[0], context);
    refuse_kind(curve);
}

Path path_of(const Value& curve, Context& context) {
    Path path = context.within(curve, [&] { return unchecked_path_of(curve, context); });
    if (path.points.size() < 2) curve.refuse("the curve has fewer than two points");
    context.spend(curve, path.points.size());
    return path;
}

/// Segments meet only to the precision of the file's digits, so this merges points that nearly coincide.
Points tidied(Points points, const Value& curve) {
    Bounds box;
    for (const dvec3& point : points) box.grow(point);
    const auto coincide = [&](const dvec3& a, const dvec3& b) { return glm::distance(a, b) <= 1e-6 * box.diagonal(); };
    const dvec3 last = points.back();
    points.erase(std::unique(points.begin(), points.end(), coincide), points.end());
    if (points.size() < 2 || !std::isfinite(box.diagonal())) curve.refuse("the curve has no length");
    points.back() = coincide(points.front(), last) ? points.front() : last;
    return points;
}

}  // namespace

Points sample_curve(const Value& curve, Context& context) {
    return tidied(path_of(curve, context).points, curve);
}

Points sample_between(const Value& curve, const Trim& from, const Trim& to, bool forward, Context& context) {
    return tidied(trim_curve(curve, from, to, forward, context).points, curve);
}

Points sample_directrix(const Value& curve, const Value& start, const Value& end, Context& context) {
    // Exporters count the parameters of a chain of segments in too many ways, and nearly always mean all of it.
    const std::string_view type = curve.type();
    if (!start || !end || type == "IFCCOMPOSITECURVE" || type == "IFCINDEXEDPOLYCURVE" || type == "IFCTRIMMEDCURVE")
        return sample_curve(curve, context);
    if (type == "IFCPOLYLINE" && start.number() == 0 && end.number() == 1) return sample_curve(curve, context);
    return sample_between(curve, start.number(), end.number(), true, context);
}

Points sample_ring(const Value& curve, Context& context) {
    Points points = sample_curve(curve, context);
    if (points.back() == points.front()) points.pop_back();
    return points;
}

Points ellipse(const dvec2& radii, const Context& context) {
    // With whole quadrants, the points reach the ends of both axes.
    Points points = elliptic_arc(radii, 0, full_turn, 4 * context.steps_for(full_turn / 4, std::max(radii.x, radii.y)));
    points.pop_back();
    return points;
}

Points arc_through(const dvec3& a, const dvec3& b, const dvec3& c, const Context& context) {
    const dvec3 u = b - a;
    const dvec3 v = c - a;
    const dvec3 normal = glm::cross(u, v);
    Points points{a};
    if (glm::length(normal) > 1e-9 * glm::dot(v, v)) {
        const dvec3 to_center =
            glm::cross(glm::dot(u, u) * v - glm::dot(v, v) * u, normal) / (2 * glm::dot(normal, normal));
        const dvec3 axis = glm::normalize(normal);
        const double angle = std::numbers::pi + std::atan2(glm::dot(glm::cross(to_center, v - to_center), axis),
                                                           glm::dot(to_center, v - to_center));
        const int steps = context.steps_for(angle, glm::length(to_center));
        for (int step = 1; step < steps; ++step)
            points.push_back(a + to_center - glm::angleAxis(angle * step / steps, axis) * to_center);
    }
    points.push_back(c);
    return points;
}

Points offset_left(const Points& points, double distance) {
    const auto left_of = [&](size_t start) {
        const dvec3 along = glm::normalize(points[start + 1] - points[start]);
        return dvec3(-along.y, along.x, 0);
    };
    Points moved;
    for (size_t at = 0; at < points.size(); ++at) {
        const dvec3 before = left_of(at > 0 ? at - 1 : 0);
        const dvec3 after = left_of(std::min(at, points.size() - 2));
        moved.push_back(points[at] + distance * (before + after) / std::max(1 + glm::dot(before, after), 0.01));
    }
    return moved;
}

}  // namespace gnomon::ifc
