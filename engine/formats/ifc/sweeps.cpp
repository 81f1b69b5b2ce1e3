#include "engine/formats/ifc/sweeps.h"

#include <functional>
#include <glm/gtc/matrix_transform.hpp>
#include <utility>

#include "engine/formats/ifc/axes.h"
#include "engine/formats/ifc/class_names.h"

namespace gnomon::ifc {
namespace {

/// Gives the direction of a profile's X axis from the path's tangent and the direction so far.
using Guide = std::function<dvec3(const dvec3& tangent, const dvec3& before)>;

/// The normal of the plane in which a path ends. The last chord of an arc is half a step off the arc's tangent.
dvec3 end_normal(const dvec3& chord, const dvec3& next_chord) {
    const dvec3 along = glm::normalize(chord);
    const dvec3 next = glm::normalize(next_chord);
    const bool is_arc = glm::dot(along, next) > std::cos(glm::radians(15.1)) &&
                        std::abs(glm::length(next_chord) / glm::length(chord) - 1) < 0.01;
    return is_arc ? -glm::reflect(glm::normalize(along + next), along) : along;
}

/// Sweeps a profile along a polyline, with mitred joints.
Polyhedron sweep_along(const Profile& profile, const Points& path, const Guide& guide) {
    const size_t last = path.size() - 1;
    const bool is_loop = path.front() == path.back();
    const auto chord = [&](size_t index) { return path[index % last + 1] - path[index % last]; };
    std::vector<Profile> sections;
    dvec3 x(1, 0, 0);
    for (size_t at = 0; at <= last; ++at) {
        const dvec3 tangent = glm::normalize(chord(at > 0 ? at - 1 : 0));
        dvec3 mitre = glm::normalize(chord(at + last - 1)) + glm::normalize(chord(at));
        if (!is_loop && at == 0) mitre = end_normal(chord(0), chord(1));
        if (!is_loop && at == last) mitre = end_normal(chord(last - 1), chord(2 * last - 2));
        if (glm::dot(mitre, tangent) < 0.02) mitre = tangent;
        const auto onto_mitre = [&](const dvec3& arm) {
            return dvec4(arm - tangent * (glm::dot(arm, mitre) / glm::dot(tangent, mitre)), 0);
        };
        dmat4 frame = frame_of(path[at], tangent, guide(tangent, x));
        // Reflected in the mitre, the axis is perpendicular to the next chord and has not twisted.
        x = at > 0 ? glm::reflect(dvec3(frame[0]), glm::normalize(mitre)) : dvec3(frame[0]);
        for (int axis = 0; axis < 2; ++axis) frame[axis] = onto_mitre(frame[axis]);
        sections.push_back(transformed_profile(frame, profile));
    }
    if (is_loop && glm::distance(sections.back()[0][0], sections[0][0][0]) < 1e-6 * glm::length(chord(0)))
        sections.back() = sections.front();
    return loft(sections);
}

Guide guide_of(const Value& item) {
    const Value reference = item[5];
    if (item.type() != "IFCSURFACECURVESWEPTAREASOLID")
        return [fixed = direction_or(reference, {0, 0, 1})](const dvec3&, const dvec3&) { return fixed; };
    // The X axis is the normal of the surface in which the directrix lies.
    if (reference.type() == "IFCPLANE")
        return [normal = dvec3(matrix_of_axes(reference[0])[2])](const dvec3&, const dvec3&) { return normal; };
    if (reference.type() != "IFCSURFACEOFLINEAREXTRUSION") refuse_kind(reference);
    const dvec3 ruling = dmat3(matrix_of_axes(reference[1])) * direction_or(reference[2], {0, 0, 1});
    return [ruling](const dvec3& tangent, const dvec3&) { return glm::cross(tangent, ruling); };
}

Profile blend(Profile start, const Profile& end, double share) {
    for (size_t ring = 0; ring < start.size(); ++ring) {
        for (size_t at = 0; at < start[ring].size(); ++at)
            start[ring][at] = glm::mix(start[ring][at], end[ring][at], share);
    }
    return start;
}

Polyhedron revolve(const Profile& start, const Profile& end, const dmat4& axis, double angle, const Context& context) {
    double radius = 0;
    for (const dvec3& point : start[0])
        radius = std::max(radius, glm::length(glm::cross(point - dvec3(axis[3]), dvec3(axis[2]))));
    const bool is_whole = std::abs(angle) > full_turn - 1e-3;
    const int steps = context.steps_for(is_whole ? full_turn : angle, radius);
    std::vector<Profile> sections;
    for (int step = 0; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        const dmat4 turn = glm::rotate(translation(axis[3]), share * (is_whole ? full_turn : angle), dvec3(axis[2]));
        sections.push_back(transformed_profile(turn * translation(-axis[3]), blend(start, end, share)));
    }
    if (is_whole && start == end) sections.back() = sections.front();
    return loft(sections);
}

/// Reads profiles that are to be joined point by point. Their arcs get a number of chords that ignores the radius.
std::vector<std::vector<Profile>> matching_profiles(const std::vector<Value>& profiles, Context& context) {
    const auto ring_sizes = [](const std::vector<Profile>& areas) {
        std::vector<size_t> sizes;
        for (const Profile& area : areas) {
            for (const Points& ring : area) sizes.push_back(ring.size());
            sizes.push_back(0);
        }
        return sizes;
    };
    const double sagitta = context.sagitta;
    if (profiles.size() > 1) context.sagitta = HUGE_VAL;
    std::vector<std::vector<Profile>> all;
    for (const Value& profile : profiles) {
        all.push_back(read_profiles(profile, context));
        if (ring_sizes(all.back()) != ring_sizes(all.front()))
            profile.refuse("its corners do not match those of the profile that it is joined to");
    }
    context.sagitta = sagitta;
    return all;
}

size_t point_count(const Profile& profile) {
    size_t count = 0;
    for (const Points& ring : profile) count += ring.size();
    return count;
}

Polyhedron sweep_area(const Value& item, const Profile& start, const Profile& end, Context& context) {
    if (item.type().starts_with("IFCEXTRUDED")) {
        const dvec3 step = item[3].number() * direction_or(item[2], {0, 0, 1});
        return loft({start, transformed_profile(translation(step), end)});
    }
    if (item.type().starts_with("IFCREVOLVED")) {
        context.spend(item, 360 * point_count(start));
        return revolve(start, end, matrix_of_axes(item[2]), item[3].number() * context.units.radians, context);
    }
    const Points path = sample_directrix(item[2], item[3], item[4], context);
    context.spend(item, path.size() * point_count(start));
    return sweep_along(start, path, guide_of(item));
}

Solids read_swept_area(const Value& item, Context& context) {
    std::vector<Value> ends{item[0]};
    if (item.type().ends_with("TAPERED")) ends.push_back(item[4]);
    const std::vector<std::vector<Profile>> profiles = matching_profiles(ends, context);
    Solids solids;
    for (size_t area = 0; area < profiles[0].size(); ++area) {
        solids.push_back(sweep_area(item, profiles.front()[area], profiles.back()[area], context));
        transform(solids.back(), matrix_of_axes(item[1]));
    }
    return solids;
}

Polyhedron read_swept_disk(const Value& item, Context& context) {
    const Profile profile = disc(item[1].number(), item[2].number_or(0), context);
    const Points path = sample_directrix(item[0], item[3], item[4], context);
    context.spend(item, path.size() * point_count(profile));
    return sweep_along(profile, path, [](const dvec3&, const dvec3& before) { return before; });
}

Solids read_sectioned_spine(const Value& item, Context& context) {
    const std::vector<std::vector<Profile>> profiles = matching_profiles(item[1].items(), context);
    const std::vector<Value> positions = item[2].items();
    if (profiles.size() < 2 || profiles.size() != positions.size())
        item.refuse("it needs two or more sections, each with a position");
    Solids solids;
    for (size_t area = 0; area < profiles[0].size(); ++area) {
        std::vector<Profile> sections;
        for (size_t at = 0; at < profiles.size(); ++at)
            sections.push_back(transformed_profile(matrix_of_axes(positions[at]), profiles[at][area]));
        solids.push_back(loft(sections));
    }
    return solids;
}

/// A CSG primitive, before its placement.
std::optional<Polyhedron> read_primitive(const Value& item, const Context& context) {
    const std::string_view type = item.type();
    const auto tapering = [](const Profile& base, const dvec3& apex) {
        return loft({base, {Points(base[0].size(), apex)}});
    };
    if (type == "IFCBLOCK" || type == "IFCRECTANGULARPYRAMID") {
        const dvec3 size(item[1].number(), item[2].number(), item[3].number());
        const dvec3 middle(size.x / 2, size.y / 2, 0);
        const Profile base = transformed_profile(translation(middle), {rectangle(size)});
        return type == "IFCBLOCK" ? extrude(base, {0, 0, size.z}) : tapering(base, middle + dvec3(0, 0, size.z));
    }
    if (type == "IFCRIGHTCIRCULARCYLINDER")
        return extrude(disc(item[2].number(), 0, context), {0, 0, item[1].number()});
    if (type == "IFCRIGHTCIRCULARCONE") return tapering(disc(item[2].number(), 0, context), {0, 0, item[1].number()});
    if (type != "IFCSPHERE") return std::nullopt;
    const Points circle = ellipse(dvec2(item[1].number()), context);
    const Profile half{{circle.data(), &circle[circle.size() / 2] + 1}};
    return revolve(half, half, frame_of(dvec3(0), {1, 0, 0}, {0, 1, 0}), full_turn, context);
}

}  // namespace

Polyhedron loft(const std::vector<Profile>& sections) {
    Polyhedron solid;
    std::vector<std::vector<IndexRing>> rings;
    for (const Profile& section : sections) {
        rings.emplace_back();
        for (const Points& points : section) rings.back().push_back(add_ring(solid, points));
    }
    for (size_t section = 1; section < rings.size(); ++section) {
        for (size_t ring = 0; ring < rings[section].size(); ++ring) {
            const IndexRing& low = rings[section - 1][ring];
            const IndexRing& high = rings[section][ring];
            for (size_t at = 0, before = low.size() - 1; at < low.size(); before = at++)
                solid.faces.push_back({{{low[before], low[at], high[at], high[before]}}});
        }
    }
    if (sections.back() != sections.front()) {
        for (IndexRing& ring : rings.front()) std::reverse(ring.begin(), ring.end());
        solid.faces.push_back({rings.front()});
        solid.faces.push_back({rings.back()});
    }
    weld(solid);
    if (volume_of(solid) < 0) flip(solid);
    return solid;
}

Polyhedron extrude(const Profile& profile, const dvec3& step) {
    return loft({profile, transformed_profile(translation(step), profile)});
}

std::optional<Solids> read_swept(const Value& item, Context& context) {
    const std::string_view type = item.type();
    if (type.ends_with("AREASOLID") || type.ends_with("AREASOLIDTAPERED")) return read_swept_area(item, context);
    if (type.starts_with("IFCSWEPTDISKSOLID")) return Solids{read_swept_disk(item, context)};
    if (type == "IFCSECTIONEDSPINE") return read_sectioned_spine(item, context);
    std::optional<Polyhedron> primitive = read_primitive(item, context);
    if (!primitive) return std::nullopt;
    transform(*primitive, matrix_of_axes(item[0]));
    return Solids{std::move(*primitive)};
}

}  // namespace gnomon::ifc
