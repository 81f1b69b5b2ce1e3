#include "engine/formats/ifc/profiles.h"

#include <algorithm>

#include "engine/formats/ifc/axes.h"
#include "engine/formats/ifc/sections.h"

namespace gnomon::ifc {
namespace {

Profile wound_properly(Profile profile) {
    for (Points& ring : profile) {
        double area = 0;
        for (size_t at = 2; at < ring.size(); ++at) area += glm::cross(ring[at - 1] - ring[0], ring[at] - ring[0]).z;
        if ((area > 0) != (&ring == profile.data())) std::reverse(ring.begin(), ring.end());
    }
    return profile;
}

std::vector<Profile> placed(std::vector<Profile> profiles, const dmat4& matrix) {
    for (Profile& profile : profiles) profile = wound_properly(transformed_profile(matrix, std::move(profile)));
    return profiles;
}

Profile bounded_by_curves(const Value& profile, Context& context) {
    Profile rings{sample_ring(profile[2], context)};
    if (rings[0].size() < 3) profile.refuse("its outline encloses no area");
    for (const Value& hole : profile[3].items()) rings.push_back(sample_ring(hole, context));
    std::erase_if(rings, [](const Points& ring) { return ring.size() < 3; });
    return wound_properly(std::move(rings));
}

Profile around_center_line(const Value& profile, Context& context) {
    const Points line = sample_curve(profile[2], context);
    Points ring = offset_left(line, -profile[3].number() / 2);
    const Points left = offset_left(line, profile[3].number() / 2);
    ring.insert(ring.end(), left.rbegin(), left.rend());
    return wound_properly({ring});
}

std::vector<Profile> profiles_in(const Value& profile, Context& context) {
    const std::string_view type = profile.type();
    if (type == "IFCARBITRARYCLOSEDPROFILEDEF" || type == "IFCARBITRARYPROFILEDEFWITHVOIDS")
        return {bounded_by_curves(profile, context)};
    if (type == "IFCCENTERLINEPROFILEDEF") return {around_center_line(profile, context)};
    if (type == "IFCDERIVEDPROFILEDEF")
        return placed(read_profiles(profile[2], context), matrix_of_operator(profile[3]));
    if (type == "IFCMIRROREDPROFILEDEF")
        return placed(read_profiles(profile[2], context), matrix_of({.scale = {-1, 1, 1}}));
    if (type != "IFCCOMPOSITEPROFILEDEF") {
        const Profile section = read_section(profile, context);
        context.spend(profile, section[0].size());
        return placed({section}, matrix_of_axes(profile[2]));
    }
    std::vector<Profile> all;
    for (const Value& part : profile[2].items()) {
        for (Profile& area : read_profiles(part, context)) all.push_back(std::move(area));
    }
    return all;
}

}  // namespace

std::vector<Profile> read_profiles(const Value& profile, Context& context) {
    return context.within(profile, [&] { return profiles_in(profile, context); });
}

Profile transformed_profile(const dmat4& matrix, Profile profile) {
    for (Points& ring : profile) {
        for (dvec3& point : ring) point = transformed(matrix, point);
    }
    return profile;
}

Profile disc(double radius, double inner_radius, const Context& context) {
    Profile rings{ellipse(dvec2(radius), context)};
    if (inner_radius <= 0 || inner_radius >= radius) return rings;
    // With the same angles, the two rings cannot cross, however thin the wall is.
    Points hole(rings[0].rbegin(), rings[0].rend());
    for (dvec3& point : hole) point *= inner_radius / radius;
    rings.push_back(std::move(hole));
    return rings;
}

Points rectangle(const dvec2& size) {
    const dvec2 half = size / 2.0;
    return {{-half, 0}, {half.x, -half.y, 0}, {half, 0}, {-half.x, half.y, 0}};
}

}  // namespace gnomon::ifc
