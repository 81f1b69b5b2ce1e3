#include "engine/formats/ifc/sections.h"

#include <algorithm>

#include "engine/formats/ifc/class_names.h"

namespace gnomon::ifc {
namespace {

struct RoundedCorner {
    double x;
    double y;
    double radius = 0;
};

using Outline = std::vector<RoundedCorner>;

Points filleted(const Outline& corners, const Context& context) {
    const auto point_at = [&](size_t index) {
        return dvec3(corners[index % corners.size()].x, corners[index % corners.size()].y, 0);
    };
    Points ring;
    for (size_t at = 0; at < corners.size(); ++at) {
        const dvec3 tip = point_at(at);
        const dvec3 back = point_at(at + corners.size() - 1) - tip;
        const dvec3 ahead = point_at(at + 1) - tip;
        if (!(corners[at].radius > 0) || glm::cross(back, ahead) == dvec3(0)) {
            ring.push_back(tip);
            continue;
        }
        const dvec3 inward = glm::normalize(glm::normalize(back) + glm::normalize(ahead));
        const double half_angle = std::acos(std::min(glm::dot(inward, glm::normalize(back)), 1.0));
        const double reach =
            std::min({corners[at].radius / std::tan(half_angle), glm::length(back), glm::length(ahead)});
        const dvec3 middle = tip + inward * reach * (1 - std::sin(half_angle)) / std::cos(half_angle);
        const Points arc =
            arc_through(tip + reach * glm::normalize(back), middle, tip + reach * glm::normalize(ahead), context);
        ring.insert(ring.end(), arc.begin(), arc.end());
    }
    // Two fillets may use up the whole side between them.
    const auto coincide = [&](const dvec3& a, const dvec3& b) { return glm::distance(a, b) < 1e-9 * glm::length(a); };
    ring.erase(std::unique(ring.begin(), ring.end(), coincide), ring.end());
    if (ring.size() > 1 && coincide(ring.front(), ring.back())) ring.pop_back();
    return ring;
}

/// Completes half an outline with its image under a scaling. A mirror image is traversed backward.
Outline completed(Outline half, const dvec2& scale) {
    Outline other = half;
    if (scale.x != scale.y) std::reverse(other.begin(), other.end());
    for (const RoundedCorner& corner : other) half.push_back({scale.x * corner.x, scale.y * corner.y, corner.radius});
    return half;
}

Outline rounded_box(const dvec2& half, double radius) {
    return completed({{half.x, -half.y, radius}, {half.x, half.y, radius}}, {-1, -1});
}

Outline i_shape(const Value& profile, bool is_symmetric, const Context& context) {
    const double y = profile[4].number() / 2;
    const double web = profile[5].number() / 2;
    const double edge = is_symmetric ? profile[8].number_or(0) : 0;
    const double slope = is_symmetric ? std::tan(profile[9].number_or(0) * context.units.radians) : 0;
    const auto flange = [&](double side, double width, double thickness, double fillet) {
        const double x = width / 2;
        const double taper = slope * (x - web) / 2;
        return Outline{
            {x, side * y}, {x, side * (y - thickness + taper), edge}, {web, side * (y - thickness - taper), fillet}};
    };
    Outline right = flange(-1, profile[3].number(), profile[6].number(), profile[7].number_or(0));
    const Outline top = is_symmetric ? flange(1, profile[3].number(), profile[6].number(), profile[7].number_or(0))
                                     : flange(1, profile[8].number(), profile[9].number_or(profile[6].number()),
                                              profile[10].number_or(0));
    right.insert(right.end(), top.rbegin(), top.rend());
    return completed(right, {-1, 1});
}

/// The C, L, T, U and Z shapes, which all start with their depth, their width and their web's thickness.
Outline lettered_shape(char letter, const Value& profile, const Context& context) {
    const auto optional = [&](size_t index) { return profile[index].number_or(0); };
    const double y = profile[3].number() / 2;
    const double x = profile[4].number_or(2 * y) / 2;
    const double web = profile[5].number();
    if (letter == 'L') {
        return {
            {-x, -y}, {x, -y}, {x, web - y, optional(7)}, {web - x, web - y, optional(6)}, {web - x, y, optional(7)},
            {-x, y}};
    }
    const double inner = y - profile[6].number();
    const double fillet = optional(7);
    if (letter == 'C') {
        const double bend = fillet > 0 ? fillet + web : 0;
        return completed({{-x, y, bend},
                          {x, y, bend},
                          {x, inner},
                          {x - web, inner},
                          {x - web, y - web, fillet},
                          {web - x, y - web, fillet}},
                         {1, -1});
    }
    if (letter == 'Z') {
        const double tip = 2 * x - web / 2;
        return completed({{-web / 2, -y}, {tip, -y}, {tip, -inner, optional(8)}, {web / 2, -inner, fillet}}, {-1, -1});
    }
    // A sloping flange has its nominal thickness in its middle.
    const double slope = std::tan(optional(letter == 'U' ? 9 : 11) * context.units.radians);
    if (letter == 'U')
        return completed(
            {{-x, y}, {x, y}, {x, inner + slope * x, optional(8)}, {web - x, inner - slope * (x - web), fillet}},
            {1, -1});
    return completed({{web / 2, -y, optional(9)},
                      {web / 2, inner - slope * (x - web) / 2, fillet},
                      {x, inner + slope * x / 2, optional(8)},
                      {x, y}},
                     {-1, 1});
}

Outline trapezium(const Value& profile) {
    const double bottom = profile[3].number();
    const double left = profile[6].number();
    const double right = left + profile[4].number();
    const double middle = (std::min(left, 0.0) + std::max(right, bottom)) / 2;
    const double y = profile[5].number() / 2;
    return {{-middle, -y}, {bottom - middle, -y}, {right - middle, y}, {left - middle, y}};
}

}  // namespace

Profile read_section(const Value& profile, const Context& context) {
    const std::string_view type = profile.type();
    const auto size = [&] { return dvec2(profile[3].number(), profile[4].number()); };
    if (type == "IFCRECTANGLEPROFILEDEF") return {rectangle(size())};
    if (type == "IFCROUNDEDRECTANGLEPROFILEDEF")
        return {filleted(rounded_box(size() / 2.0, profile[5].number()), context)};
    if (type == "IFCRECTANGLEHOLLOWPROFILEDEF") {
        const dvec2 inner = size() / 2.0 - profile[5].number();
        Profile rings{filleted(rounded_box(size() / 2.0, profile[7].number_or(0)), context)};
        if (inner.x > 0 && inner.y > 0) rings.push_back(filleted(rounded_box(inner, profile[6].number_or(0)), context));
        return rings;
    }
    if (type == "IFCCIRCLEPROFILEDEF") return disc(profile[3].number(), 0, context);
    if (type == "IFCCIRCLEHOLLOWPROFILEDEF") return disc(size().x, size().x - size().y, context);
    if (type == "IFCELLIPSEPROFILEDEF") return {ellipse(size(), context)};
    if (type == "IFCTRAPEZIUMPROFILEDEF") return {filleted(trapezium(profile), context)};
    if (type == "IFCISHAPEPROFILEDEF" || type == "IFCASYMMETRICISHAPEPROFILEDEF")
        return {filleted(i_shape(profile, type == "IFCISHAPEPROFILEDEF", context), context)};
    for (const char letter : {'C', 'L', 'T', 'U', 'Z'}) {
        if (type == fmt::format("IFC{}SHAPEPROFILEDEF", letter))
            return {filleted(lettered_shape(letter, profile, context), context)};
    }
    refuse_kind(profile);
}

}  // namespace gnomon::ifc
