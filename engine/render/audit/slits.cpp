#include "engine/render/audit/slits.h"

#include <algorithm>
#include <numbers>

namespace gnomon {
namespace {

// These lengths are in widths of the slit.
/// The lip's surface reaches at least this far from the slit.
constexpr double min_surface = 14;
/// The space on both sides is open for at least this far.
constexpr double min_clearance = 8;
/// Next to no light gets through a deeper slit.
constexpr double max_depth = 60;

/// Finds the opposite surface, by rays that continue the lip's surface: one just outside it, and two at depths inside,
/// which find the end of a wall that stands in line with it.
std::vector<Slit> slit_candidates(const Caster& caster, std::span<const Lip> lips) {
    const auto lead_of = [](const Lip& lip, size_t ray) { return (ray == 0 ? 4 : -2) * lip.point.rounding; };
    const auto segment_at = [&](size_t index, size_t ray) {
        const Lip& lip = lips[index];
        const double lift = (ray == 0 ? 2 : -4) * lip.point.rounding - (ray == 2 ? 0.02 * lip.max_width : 0);
        return RaySegment{lip.point.position + lift * lip.point.normal - lead_of(lip, ray) * lip.outward, lip.outward,
                          lip.max_width, lip.point.placed};
    };
    std::vector<Slit> slits(lips.size());
    caster.cast(lips.size(), 3, segment_at, [&](size_t index, std::span<const Contact> contacts) {
        const Lip& lip = lips[index];
        size_t ray = 0;
        for (const size_t inner : {1, 2}) {
            if (contacts[inner].is_front() && contacts[inner].distance < contacts[ray].distance) ray = inner;
        }
        const Contact& opposite = contacts[ray];
        const double width = opposite.distance - lead_of(lip, ray);
        if (!opposite.is_front() || width < 8 * lip.point.rounding ||
            glm::dot(dvec3(opposite.normal), lip.outward) > -0.5)
            return;
        dvec3 way = glm::normalize(glm::cross(glm::cross(lip.point.normal, lip.outward), dvec3(opposite.normal)));
        if (glm::dot(way, lip.point.normal) > 0) way = -way;
        // The mouth is nearer to the opposite surface, to clear a bevel under the lip.
        slits[index] = {lip,
                        opposite,
                        width,
                        0,
                        lip.point.position + width * lip.outward,
                        lip.point.position + 0.7 * width * lip.outward,
                        way};
    });
    std::erase_if(slits, [](const Slit& slit) { return slit.width == 0; });
    return slits;
}

void measure_depths(const Caster& caster, std::vector<Slit>& slits) {
    const std::vector<Contact> contacts = caster.cast(slits.size(), [&](size_t index) {
        const Slit& slit = slits[index];
        const SamplePoint& point = slit.lip.point;
        return RaySegment{point.position - 2 * slit.width * slit.lip.outward - 4 * point.rounding * point.normal,
                          slit.way, HUGE_VAL, point.placed};
    });
    for (size_t index = 0; index < slits.size(); ++index)
        slits[index].depth = contacts[index].is_back ? contacts[index].distance : 0;
    std::erase_if(slits, [](const Slit& slit) { return slit.depth > max_depth * slit.width; });
}

enum SlitTest : uint8_t {
    through,
    approach,
    front_opens,
    back_opens,
    lip_is_wide,
    opposite_is_wide,
    ceiling,
    test_count
};

RaySegment test_segment(const Slit& slit, size_t test) {
    const double width = slit.width;
    const double clearance = min_clearance * width;
    const dvec3& outward = slit.lip.outward;
    const dvec3 before = slit.mouth - 3 * width * slit.way;
    switch (test) {
        case through: return {before, slit.way, 3 * width + slit.depth + clearance};
        case approach: return {slit.mouth, -slit.way, clearance};
        case front_opens: return {before, -outward, clearance};
        case back_opens: return {slit.mouth + (slit.depth + 3 * width) * slit.way, -outward, clearance};
        case lip_is_wide: return {before - min_surface * width * outward, slit.way, 6 * width};
        case opposite_is_wide: return {before, glm::normalize(2.0 * outward + slit.way), 1.5 * clearance};
        default: return {slit.mouth + slit.depth / 2 * slit.way, -outward, 1.5 * width};
    }
}

}  // namespace

std::vector<Slit> find_slits(const Caster& caster, std::span<const Lip> lips) {
    std::vector<Slit> slits = slit_candidates(caster, lips);
    measure_depths(caster, slits);
    const auto take = [&](size_t index, std::span<const Contact> contacts) {
        Slit& slit = slits[index];
        const bool is_clear = contacts[through].transmittance > 0.999F && !contacts[approach].is_hit() &&
                              !contacts[front_opens].is_hit() && !contacts[back_opens].is_hit();
        if (!is_clear || !contacts[lip_is_wide].is_hit() || !contacts[opposite_is_wide].is_hit()) {
            slit.width = 0;
        } else if (contacts[ceiling].is_front()) {
            slit.width = 0.3 * slit.width + contacts[ceiling].distance;
        }
    };
    caster.cast(
        slits.size(), test_count, [&](size_t index, size_t test) { return test_segment(slits[index], test); }, take);
    std::erase_if(slits, [](const Slit& slit) { return slit.width == 0; });
    return slits;
}

Lip lip_on(const Caster& caster, const PlacedPrimitive& triangle, size_t edge, double fraction, double max_width) {
    const std::array<dvec3, 3> corners = caster.corners(triangle);
    const dvec3& start = corners.at(edge);
    const dvec3& end = corners.at((edge + 1) % 3);
    const dvec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    return {{glm::mix(start, end, fraction), normal, caster.rounding_of(corners), triangle},
            glm::normalize(glm::cross(end - start, normal)),
            max_width};
}

// Parallel segments at growing distances find the triangles that the segment passes closely. Their edges are the lips.
std::vector<std::optional<Slit>> slits_along(const Caster& caster, std::span<const RaySegment> segments,
                                             double scene_size) {
    constexpr size_t sides = 6;
    constexpr size_t distances = 13;
    const double max_width = 0.02 * scene_size;
    const auto neighbour_at = [&](size_t index, size_t ray) {
        RaySegment segment = segments[index];
        const Axes axes = world_axes(segment.direction);
        const double angle = 2 * std::numbers::pi * static_cast<double>(ray % sides) / sides;
        segment.origin += std::ldexp(max_width, -static_cast<int>(ray / sides)) *
                          (std::cos(angle) * axes.right + std::sin(angle) * axes.forward);
        return segment;
    };
    std::vector<std::vector<Lip>> lips(segments.size());
    caster.cast(segments.size(), sides * distances, neighbour_at, [&](size_t index, std::span<const Contact> contacts) {
        const RaySegment& segment = segments[index];
        for (auto contact = contacts.begin(); contact != contacts.end(); ++contact) {
            const auto is_same = [&](const Contact& other) { return other.placed == contact->placed; };
            if (!caster.is_triangle(contact->placed) || std::any_of(contacts.begin(), contact, is_same)) continue;
            const std::array<dvec3, 3> corners = caster.corners(contact->placed);
            const dvec3 normal = contact->normal;
            const double distance = glm::dot(corners[0] - segment.origin, normal) / glm::dot(segment.direction, normal);
            if (!(distance > 0 && distance < segment.length)) continue;
            const dvec3 crossing = segment.origin + distance * segment.direction;
            for (size_t edge = 0; edge < 3; ++edge) {
                const dvec3 along = corners.at((edge + 1) % 3) - corners.at(edge);
                const double fraction = glm::dot(crossing - corners.at(edge), along) / glm::dot(along, along);
                const Lip lip = lip_on(caster, contact->placed, edge, fraction, max_width);
                const double beyond = glm::dot(crossing - lip.point.position, lip.outward);
                if (fraction >= 0 && fraction <= 1 && beyond > 0 && beyond < max_width) lips[index].push_back(lip);
            }
        }
    });

    std::vector<std::optional<Slit>> narrowest(segments.size());
    for (size_t index = 0; index < segments.size(); ++index) {
        const RaySegment& segment = segments[index];
        for (const Slit& slit : find_slits(caster, lips[index])) {
            const dvec3 across = glm::cross(segment.direction, glm::cross(slit.way, slit.lip.outward));
            const double miss = std::abs(glm::dot(slit.mouth - segment.origin, across)) / glm::length(across);
            if (miss < slit.width && (!narrowest[index] || slit.width < narrowest[index]->width))
                narrowest[index] = slit;
        }
    }
    return narrowest;
}

}  // namespace gnomon
