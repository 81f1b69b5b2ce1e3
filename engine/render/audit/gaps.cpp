// A gap is a long slit beside a large face. Slits that repeat side by side are a fence or a deck, and no fault.
#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "engine/render/audit/slits.h"
#include "engine/render/audit/suspect.h"

namespace gnomon {
namespace {

// These are shares of the scene's size.
constexpr double min_face_height = 0.015;
constexpr double min_gap_length = 0.015;
constexpr double lip_spacing = 0.01;
/// A face is at least this many times as high as its gap is wide, and the gap this many times as long.
constexpr double min_thinness = 16;
constexpr double min_widths_long = 20;

/// A stretch of a slit.
struct Leak {
    Slit slit;
    const Facet* facet = nullptr;
    double length = 0;
    double height = 0;  ///< of the face beside it
    double flux = 0;
    std::optional<Incidence> light;  ///< the strongest that gets through

    dvec3 along() const { return glm::cross(slit.lip.point.normal, slit.lip.outward); }
};

/// Whether a face ends at that edge, and the solid with it.
bool is_lip(const Surfaces& surfaces, const Facet& facet, size_t edge, const dvec3& outward, double height) {
    const uint32_t twin = facet.twins.at(edge);
    // A narrow face of a sheet is a fold of cloth.
    if (twin == no_facet) return surfaces.faces()[facet.face].area > 0.3 * height * height;
    return glm::dot(dvec3(surfaces.facets()[twin / 3].normal), outward) > 0.3;
}

std::vector<Leak> find_leaks(const AuditContext& context) {
    const Surfaces& surfaces = context.surfaces;
    const double size = surfaces.detail_size();
    std::vector<Lip> lips;
    std::vector<Leak> stretches;
    for (const Facet& facet : surfaces.facets()) {
        const FacetGroup& face = surfaces.faces()[facet.face];
        if (face.size < min_face_height * size || !(facet.area > 0) ||
            surfaces.material_of(facet).alpha_mode != AlphaMode::opaque ||
            !context.scene().objects[surfaces.object_of(facet)].casts_shadow)
            continue;
        const std::array<dvec3, 3> corners = surfaces.corners_of(facet);
        for (size_t edge = 0; edge < 3; ++edge) {
            const dvec3 along = corners.at((edge + 1) % 3) - corners.at(edge);
            const double length = glm::length(along);
            const dvec3 outward = glm::cross(along / length, dvec3(facet.normal));
            const double height =
                std::max(2 * glm::dot(corners.at(edge) - face.center, outward), 2 * facet.area / length);
            if (!(height > min_face_height * size) || !is_lip(surfaces, facet, edge, outward, height)) continue;
            const int count = static_cast<int>(std::min(length / (lip_spacing * size) + 1, 12.0));
            for (int step = 0; step < count; ++step) {
                lips.push_back(lip_on(context.caster, surfaces.point_on(facet, 0).placed, edge, (step + 0.5) / count,
                                      std::min(height / min_thinness, 0.02 * std::max(surfaces.size(), face.size))));
                stretches.push_back({.facet = &facet, .length = length / count, .height = height});
            }
        }
    }
    std::vector<Leak> leaks;
    size_t at = 0;
    for (const Slit& slit : find_slits(context.caster, lips)) {
        while (lips[at].point.position != slit.lip.point.position || lips[at].point.placed != slit.lip.point.placed)
            ++at;
        // Where a sheet ends askew to what is opposite, it is a leaf.
        if (slit.depth == 0 && glm::dot(dvec3(slit.opposite.normal), slit.lip.outward) > -0.98) continue;
        leaks.push_back(stretches[at]);
        leaks.back().slit = slit;
    }
    return leaks;
}

dvec3 middle_of(const Slit& slit) {
    return slit.mouth + slit.depth / 2 * slit.way - 0.2 * slit.width * slit.lip.outward;
}

/// Sets the light that enters each leak at its lip, and comes out behind.
void weigh_leaks(const AuditContext& context, std::vector<Leak>& leaks) {
    std::vector<SamplePoint> mouths;
    mouths.reserve(leaks.size());
    for (const Leak& leak : leaks) mouths.push_back({leak.slit.mouth, -leak.slit.way, leak.slit.width});
    const std::vector<LightAtPoint> outside = context.illumination.at(mouths);
    std::erase_if(leaks, [&](const Leak& leak) { return outside[&leak - leaks.data()].openness < 0.2; });

    const auto lights_of = [&](const Leak& leak) {
        return context.illumination.strongest_at(leak.slit.mouth, -leak.slit.way);
    };
    const auto segment_at = [&](size_t index, size_t ray) {
        const Incidence light = lights_of(leaks[index]).at(ray);
        return light.irradiance > 0 ? RaySegment{middle_of(leaks[index].slit), light.direction, light.distance}
                                    : RaySegment();
    };
    context.caster.cast(leaks.size(), 3, segment_at, [&](size_t index, std::span<const Contact> contacts) {
        Leak& leak = leaks[index];
        const Slit& slit = leak.slit;
        // The view factor between the ends of a long channel, by Hottel's crossed strings.
        leak.flux =
            context.illumination.ambient() * leak.length * (std::hypot(slit.width, slit.depth) - slit.depth) / 2;
        for (size_t ray = 0; ray < contacts.size(); ++ray) {
            const Incidence light = lights_of(leak).at(ray);
            const double aperture = slit.width * std::abs(glm::dot(light.direction, slit.way)) -
                                    slit.depth * std::abs(glm::dot(light.direction, dvec3(slit.opposite.normal)));
            const double flux = light.irradiance * contacts[ray].transmittance * std::max(aperture, 0.0) * leak.length;
            if (flux > 0 && !leak.light) leak.light = light;
            leak.flux += flux;
        }
    });
}

/// Along an axis to which no usual wall is square.
double sweep_position(const Leak& leak) {
    return glm::dot(leak.slit.mouth, dvec3(0.48, 0.6, 0.64));
}

/// Whether two or more slits like this one lie beside it. `sorted` goes by `sweep_position`.
bool is_in_lattice(const Leak& leak, std::span<const Leak> sorted) {
    const Slit& slit = leak.slit;
    const double reach = 4 * leak.height + 2 * leak.length;
    const std::span nearby(std::ranges::lower_bound(sorted, sweep_position(leak) - reach, {}, sweep_position),
                           std::ranges::upper_bound(sorted, sweep_position(leak) + reach, {}, sweep_position));
    std::optional<double> first_offset;
    for (const Leak& other : nearby) {
        const dvec3 step = other.slit.mouth - slit.mouth;
        const double offset = glm::dot(step, slit.lip.outward);
        const double spacing = 0.4 * std::min(leak.height, other.height);
        const bool is_beside = std::abs(offset) > spacing && std::abs(offset) < 3.2 * leak.height &&
                               std::abs(glm::dot(step, leak.along())) < leak.length + other.length &&
                               std::abs(glm::dot(step, slit.way)) < 0.7 * std::abs(offset);
        if (!is_beside || std::abs(glm::dot(leak.along(), other.along())) < 0.95 ||
            std::abs(std::log2(other.slit.width / slit.width)) > 1.5)
            continue;
        if (first_offset && std::abs(offset - *first_offset) > spacing) return true;
        first_offset = offset;
    }
    return false;
}

bool is_under(const AuditContext& context, const Slit& slit) {
    return glm::dot(dvec3(slit.opposite.normal), glm::normalize(context.settings.lighting.zenith)) > 0.7;
}

/// Whether the object has a gap under it on all sides, and no foot that crosses it.
bool hovers(const AuditContext& context, std::span<const Leak* const> leaks) {
    const Surfaces& surfaces = context.surfaces;
    const Leak& first = *leaks.front();
    const uint32_t object = surfaces.object_of(*first.facet);
    const dvec3 up = first.slit.opposite.normal;
    const auto is_round_a_corner = [&](const Leak* leak) {
        return std::abs(glm::dot(leak->slit.way, first.slit.way)) < 0.7 &&
               glm::dot(dvec3(leak->slit.opposite.normal), up) > 0.99;
    };
    if (!is_under(context, first.slit) || object == first.slit.opposite.object ||
        std::ranges::none_of(leaks, is_round_a_corner))
        return false;

    constexpr size_t rays = 256;
    const auto across = [&](size_t ray) {
        const Axes axes = world_axes(up);
        const double angle = 2 * std::numbers::pi * static_cast<double>(ray) / rays;
        return RaySegment{middle_of(first.slit), std::cos(angle) * axes.right + std::sin(angle) * axes.forward,
                          HUGE_VAL};
    };
    const std::vector<Contact> obstacles = context.caster.cast(rays, across);
    const std::vector<Contact> above = context.caster.cast(rays, [&](size_t ray) {
        if (!obstacles[ray].is_hit()) return RaySegment();
        return context.caster.point_of(across(ray), obstacles[ray]).toward(up, 2 * first.slit.width);
    });
    // A wall that the object stands against is no foot.
    const auto is_foot = [&](const Contact& contact) {
        const Contact& obstacle = obstacles[&contact - above.data()];
        const Facet* facet = surfaces.facet_at(obstacle);
        return contact.is_hit() && (facet == nullptr || obstacle.object == object ||
                                    surfaces.shells()[facet->shell].size < 2 * first.height);
    };
    return std::ranges::none_of(above, is_foot);
}

/// A short slit is a hole or a joint. A solid has a lip on either side of a gap, and a sheet has one.
bool is_long(const AuditContext& context, std::span<const Leak* const> leaks) {
    double length = 0;
    double widths = 0;
    for (const Leak* leak : leaks) {
        const double own = leak->slit.depth > 0 ? leak->length / 2 : leak->length;
        length += own;
        widths += own / leak->slit.width;
    }
    return length > min_gap_length * context.surfaces.detail_size() && widths > min_widths_long;
}

/// Whether a space lies behind the slit that is wide, and closed on most sides.
bool leads_into_room(const AuditContext& context, const Leak& leak) {
    constexpr size_t rays = 64;
    const Slit& slit = leak.slit;
    const dvec3 behind = slit.mouth + (slit.depth + 6 * slit.width) * slit.way - 4 * slit.width * slit.lip.outward;
    const std::vector<Contact> contacts = context.caster.cast(rays, [&](size_t ray) {
        return RaySegment{behind, cosine_direction(slit.way, ray, rays, 0), HUGE_VAL};
    });
    const auto is_far_wall = [&](const Contact& contact) {
        return contact.is_hit() && contact.distance > leak.height / 2;
    };
    return static_cast<double>(std::ranges::count_if(contacts, &Contact::is_hit)) > 0.8 * rays &&
           static_cast<double>(std::ranges::count_if(contacts, is_far_wall)) > 0.25 * rays;
}

/// Doors, drawers and machines have clearances, which are narrow and deep, and mostly lie within one object. The sky
/// shows under any chest on feet, so its light counts only under a wall.
bool matters(const AuditContext& context, std::span<const Leak* const> leaks) {
    double flux = 0;
    double area = 0;
    for (const Leak* leak : leaks) {
        if (leak->light || leak->slit.depth < leak->height / 4) flux += leak->flux;
        area += leak->length * leak->slit.width;
    }
    const bool is_own = context.surfaces.object_of(*leaks.front()->facet) == leaks.front()->slit.opposite.object;
    const double min_flux = context.min_area() * context.illumination.ambient();
    if (!is_own) return flux > 0.5 * min_flux || (area > context.min_area() && hovers(context, leaks));
    // Within one object it is a fault only in a building: under a wall, or into a room.
    const Leak& middle = *leaks[leaks.size() / 2];
    const bool is_under_wall = is_under(context, middle.slit) && middle.height > 40 * middle.slit.width;
    return flux > 30 * min_flux && (is_under_wall || leads_into_room(context, middle));
}

Suspect describe_gap(const AuditContext& context, std::span<const Leak* const> leaks) {
    const Leak& worst =
        **std::ranges::max_element(leaks, {}, [](const Leak* leak) { return leak->flux / leak->length; });
    const Slit& slit = worst.slit;
    const uint32_t object = context.surfaces.object_of(*worst.facet);
    Suspect suspect{{ShadowFault::gap, {object}}};
    AuditFinding& finding = suspect.finding;
    const Leak* middle = &worst;
    dvec3 center(0);
    for (const Leak* leak : leaks) {
        suspect.flux += leak->flux;
        suspect.measure += leak->length * leak->slit.width;
        center += leak->slit.mouth / static_cast<double>(leaks.size());
        const dvec3 half = leak->length / 2 * leak->along();
        finding.outline.push_back({leak->slit.lip.point.position - half, leak->slit.lip.point.position + half});
    }
    for (const Leak* leak : leaks) {
        if (leak->flux / leak->length > 0.9 * worst.flux / worst.length &&
            glm::distance(leak->slit.mouth, center) < glm::distance(middle->slit.mouth, center))
            middle = leak;
    }
    suspect.count = leaks.size();
    suspect.extent = std::max(30 * slit.width, std::min(worst.height, suspect.measure / slit.width));
    finding.position = middle_of(middle->slit);
    const Lip& lip = middle->slit.lip;
    suspect.spot = {lip.point.position - slit.width * lip.outward, glm::normalize(lip.point.normal - 0.3 * lip.outward),
                    lip.point.rounding};
    if (middle->light) {
        finding.light = middle->light->light;
        suspect.through = RaySegment{finding.position, -middle->light->direction, HUGE_VAL};
    }
    if (slit.opposite.object == object) {
        finding.problem = fmt::format("Light leaks through a gap of {} between two parts of {}.",
                                      context.length(slit.width), context.quoted(object));
    } else {
        finding.objects.push_back(slit.opposite.object);
        finding.problem =
            fmt::format(fmt::runtime(is_under(context, slit) ? "Light leaks under {1}, which floats {0} above {2}."
                                                             : "Light leaks through a gap of {0} between {1} and {2}."),
                        context.length(slit.width), context.quoted(object), context.quoted(slit.opposite.object));
    }
    finding.advice = "Move or extend one until the two touch, or overlap a little.";
    return suspect;
}

}  // namespace

std::vector<Suspect> find_gaps(const AuditContext& context) {
    std::vector<Leak> leaks = find_leaks(context);
    std::vector<Leak> sorted = leaks;
    std::ranges::sort(sorted, {}, sweep_position);
    weigh_leaks(context, leaks);

    std::map<uint32_t, std::vector<const Leak*>> by_shell;
    for (const Leak& leak : leaks) by_shell[leak.facet->shell].push_back(&leak);
    std::map<std::pair<uint32_t, uint32_t>, std::vector<const Leak*>> by_objects;
    for (const auto& [shell, own] : by_shell) {
        if (!is_long(context, own)) continue;
        size_t tested = 0;
        size_t repeated = 0;
        for (size_t index = 0; index < own.size(); index += own.size() / 8 + 1, ++tested)
            repeated += is_in_lattice(*own[index], sorted) ? 1 : 0;
        if (2 * repeated >= tested) continue;
        for (const Leak* leak : own) {
            const uint32_t object = context.surfaces.object_of(*leak->facet);
            by_objects[std::minmax(object, leak->slit.opposite.object)].push_back(leak);
        }
    }
    std::vector<Suspect> suspects;
    for (const auto& [objects, own] : by_objects) {
        if (is_long(context, own) && matters(context, own)) suspects.push_back(describe_gap(context, own));
    }
    return suspects;
}

}  // namespace gnomon
