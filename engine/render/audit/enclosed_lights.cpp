// A lamp in a closed room is as shut in as one in its own globe. What tells them apart is that nothing else is in a
// globe, and that it is small.
#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "engine/render/audit/suspect.h"
#include "engine/scene/light_kinds.h"
#include "engine/scene/sun.h"
#include "engine/scene/units.h"

namespace gnomon {
namespace {

constexpr size_t rays_per_lamp = 256;
/// The share of the rays that may get out, as through the neck of a bulb.
constexpr double max_escaping = 0.03;

RaySegment ray_from(const AuditContext& context, const Light& lamp, size_t index) {
    const dvec3 direction = sphere_direction(index, rays_per_lamp);
    dvec3 origin = lamp.position;
    if (info_of(lamp.kind).has_radius) origin += lamp.radius * direction;
    if (info_of(lamp.kind).has_sides) {
        const Axes axes = axes_of({dvec3(0), lamp.direction, context.settings.lighting.zenith});
        const dvec2 place = (square_point(index) - 0.5) * lamp.size;
        origin += place.x * axes.right + place.y * axes.up;
    }
    // A surface that the lamp is set into does not hide it.
    return {origin + 4 * context.caster.rounding_of({&origin, 1}) * direction, direction, HUGE_VAL};
}

struct Enclosure {
    std::vector<uint32_t> objects;  ///< the one that stops the most rays comes first
    double radius = 0;
};

std::optional<Enclosure> enclosure_of(const AuditContext& context, std::span<const Contact> rays) {
    std::vector<Contact> hits(rays.begin(), rays.end());
    std::ranges::sort(hits, {}, &Contact::distance);
    Enclosure enclosure{.radius = hits[hits.size() / 2].distance};
    const size_t escaping = std::erase_if(hits, [&](const Contact& hit) {
        return !hit.is_hit() || (!hit.is_back && hit.distance > 5 * enclosure.radius);
    });
    if (static_cast<double>(escaping) > max_escaping * rays_per_lamp) return std::nullopt;

    std::map<uint32_t, size_t> by_object;
    std::map<uint32_t, size_t> by_shell;
    for (const Contact& hit : hits) {
        ++by_object[hit.object];
        const Facet* facet = context.surfaces.facet_at(hit);
        ++by_shell[facet != nullptr ? facet->shell : no_facet];
    }
    for (const auto& [object, count] : by_object) {
        if (4 * count * by_object.size() > hits.size()) enclosure.objects.push_back(object);
    }
    std::ranges::stable_sort(enclosure.objects, std::greater(), [&](uint32_t object) { return by_object[object]; });

    const Unit unit = unit_of(context.scene(), context.settings);
    const bool may_be_room = unit == Unit::unknown || enclosure.radius * metres_in(unit) > 0.5;
    const bool is_in_solid = 2 * std::ranges::count_if(hits, &Contact::is_back) > std::ssize(hits);
    const bool is_bare = by_shell.size() == 1;
    const double max_radius = is_in_solid ? 0.2 : is_bare ? 0.1 : may_be_room ? 0.015 : 0.05;
    const double size = is_in_solid || is_bare ? context.surfaces.outer_size() : context.surfaces.size();
    return enclosure.radius < max_radius * size ? std::optional(enclosure) : std::nullopt;
}

/// Whether the camera is in there too, or sees in.
bool is_seen_into(const AuditContext& context, const Light& lamp) {
    const dvec3 way = context.settings.camera.eye - lamp.position;
    const double distance = glm::length(way);
    return distance > 0 &&
           !context.caster.cast(1,
                                [&](size_t) {
                                    return RaySegment{lamp.position, way / distance, distance};
                                })[0]
                .is_hit();
}

/// Follows the lamp's rays on past the enclosure, to find the light that is lost and a point that misses it.
void weigh_enclosure(const AuditContext& context, size_t light, const Enclosure& enclosure, Suspect& suspect) {
    const Light& lamp = context.settings.lighting.lights[light];
    const auto segment_at = [&](size_t ray) {
        RaySegment segment = ray_from(context, lamp, ray);
        segment.origin += 2.5 * enclosure.radius * segment.direction;
        return segment;
    };
    const std::vector<Contact> contacts = context.caster.cast(rays_per_lamp, segment_at);
    const dvec3 up = glm::normalize(context.settings.lighting.zenith);
    suspect.spot = {lamp.position, up};
    suspect.through = {lamp.position + 2.5 * enclosure.radius * up, -up, HUGE_VAL};
    suspect.extent = 8 * enclosure.radius;
    double brightest = 0;
    for (size_t ray = 0; ray < rays_per_lamp; ++ray) {
        if (!contacts[ray].is_front()) continue;
        const SamplePoint point = context.caster.point_of(segment_at(ray), contacts[ray]);
        const Incidence incidence = context.illumination.incidence(light, point.position);
        const double distance = glm::distance(point.position, lamp.position);
        suspect.flux += incidence.irradiance * distance * distance * 4 * std::numbers::pi / rays_per_lamp;
        const double irradiance = incidence.irradiance * glm::dot(incidence.direction, point.normal);
        if (irradiance <= brightest) continue;
        brightest = irradiance;
        suspect.spot = point;
        suspect.through = {};
        suspect.extent = 2.5 * distance;
    }
}

}  // namespace

std::vector<Suspect> find_enclosed_lights(const AuditContext& context) {
    const std::vector<Light>& lights = context.settings.lighting.lights;
    std::vector<size_t> lamps;
    for (size_t index = 0; index < lights.size(); ++index) {
        const Light& light = lights[index];
        if (light.kind != LightKind::sun && light.intensity * luminance(light.color) > 0) lamps.push_back(index);
    }
    std::vector<std::optional<Enclosure>> enclosures(lamps.size());
    context.caster.cast(
        lamps.size(), rays_per_lamp,
        [&](size_t lamp, size_t ray) { return ray_from(context, lights[lamps[lamp]], ray); },
        [&](size_t lamp, std::span<const Contact> contacts) { enclosures[lamp] = enclosure_of(context, contacts); });

    std::vector<Suspect> suspects;
    for (size_t lamp = 0; lamp < lamps.size(); ++lamp) {
        const size_t index = lamps[lamp];
        const std::optional<Enclosure>& enclosure = enclosures[lamp];
        if (!enclosure || is_seen_into(context, lights[index])) continue;
        Suspect suspect{{ShadowFault::enclosed_light, enclosure->objects, index}};
        AuditFinding& finding = suspect.finding;
        const uint32_t shade = finding.objects.front();
        finding.problem = fmt::format("The lamp \"{}\" is shut in {}, so it lights nothing outside.",
                                      context.light_name(index), context.quoted(shade));
        finding.advice = "Move the lamp out, or make what is around it glass, or open it.";
        finding.position = lights[index].position;
        finding.outline = box_outline(finding.position, 2.5 * enclosure->radius);
        // Without its shadow, a wall or a whole house would let in more than this lamp's light.
        if (bounds_of(context.scene().objects[shade]).diagonal() < 30 * enclosure->radius)
            finding.mend = Mend::no_shadow, finding.mended_objects = {shade};
        weigh_enclosure(context, index, *enclosure, suspect);
        suspects.push_back(std::move(suspect));
    }
    return suspects;
}

}  // namespace gnomon
