#include "engine/formats/ifc/profiles.h"

#include "engine/formats/ifc/curves.h"
#include "engine/formats/ifc/products.h"

namespace gnomon::ifc {
namespace {

using Ring = std::vector<dvec2>;

Ring rectangle(const dvec2& half) {
    return {-half, {half.x, -half.y}, half, {-half.x, half.y}};
}

Ring ellipse(const dvec2& radii) {
    Ring ring;
    for (int degrees = 0; degrees < 360; degrees += 10) {
        const double angle = glm::radians<double>(degrees);
        ring.push_back(radii * dvec2(std::cos(angle), std::sin(angle)));
    }
    return ring;
}

/// A rolled steel section, centred on its bounding box.
Ring section(std::string_view type, const Value& profile) {
    const bool is_i = type == "IFCISHAPEPROFILEDEF";
    const double y = profile[is_i ? 4 : 3].number() / 2;
    const double x = profile[is_i ? 3 : 4].number_or(2 * y) / 2;
    const double web = profile[5].number();
    if (type == "IFCLSHAPEPROFILEDEF")
        return {{-x, -y}, {x, -y}, {x, web - y}, {web - x, web - y}, {web - x, y}, {-x, y}};
    const double inner = y - profile[6].number();
    const double w = web / 2;
    if (type == "IFCTSHAPEPROFILEDEF")
        return {{-w, -y}, {w, -y}, {w, inner}, {x, inner}, {x, y}, {-x, y}, {-x, inner}, {-w, inner}};
    if (!is_i)
        return {{-x, -y}, {x, -y}, {x, -inner}, {web - x, -inner}, {web - x, inner}, {x, inner}, {x, y}, {-x, y}};
    return {{-x, -y}, {x, -y}, {x, -inner}, {w, -inner}, {w, inner},   {x, inner},
            {x, y},   {-x, y}, {-x, inner}, {-w, inner}, {-w, -inner}, {-x, -inner}};
}

std::vector<Ring> parametric(const Value& profile) {
    const std::string_view type = profile.type();
    const auto at = [&](size_t index) { return profile[index].number(); };
    if (type == "IFCRECTANGLEPROFILEDEF" || type == "IFCROUNDEDRECTANGLEPROFILEDEF")
        return {rectangle(dvec2(at(3), at(4)) / 2.0)};
    if (type == "IFCRECTANGLEHOLLOWPROFILEDEF")
        return {rectangle(dvec2(at(3), at(4)) / 2.0), rectangle(dvec2(at(3), at(4)) / 2.0 - at(5))};
    if (type == "IFCCIRCLEPROFILEDEF") return {ellipse(dvec2(at(3)))};
    if (type == "IFCCIRCLEHOLLOWPROFILEDEF") return {ellipse(dvec2(at(3))), ellipse(dvec2(at(3) - at(4)))};
    if (type == "IFCELLIPSEPROFILEDEF") return {ellipse({at(3), at(4)})};
    for (const char letter : {'I', 'L', 'T', 'U'}) {
        if (type == fmt::format("IFC{}SHAPEPROFILEDEF", letter)) return {section(type, profile)};
    }
    return {};
}

}  // namespace

std::optional<Profile> read_profile(const Value& profile, double radians_per_unit) {
    if (!profile.type().ends_with("PROFILEDEF") && profile.type() != "IFCARBITRARYPROFILEDEFWITHVOIDS")
        return std::nullopt;
    Profile rings;
    if (profile.type() == "IFCARBITRARYCLOSEDPROFILEDEF" || profile.type() == "IFCARBITRARYPROFILEDEFWITHVOIDS") {
        std::vector<Value> curves = profile[3].items();
        curves.insert(curves.begin(), profile[2]);
        for (const Value& curve : curves) {
            std::optional<std::vector<dvec3>> points = sample_curve(curve, radians_per_unit);
            if (!points) return std::nullopt;
            if (points->back() == points->front()) points->pop_back();
            rings.push_back(std::move(*points));
        }
    }
    for (const Ring& ring : parametric(profile)) {
        const dmat4 place = matrix_of_axes(profile[2]);
        std::vector<dvec3>& points = rings.emplace_back();
        for (const dvec2& point : ring) points.emplace_back(place * glm::dvec4(point, 0, 1));
    }
    return rings.empty() ? std::nullopt : std::optional(rings);
}

}  // namespace gnomon::ifc
