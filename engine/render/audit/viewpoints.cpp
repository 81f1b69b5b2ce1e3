#include "engine/render/audit/viewpoints.h"

#include <algorithm>

namespace gnomon {
namespace {

constexpr size_t view_directions = 32;

void trace_spots(const AuditContext& context, std::span<Suspect> suspects) {
    const std::vector<Contact> contacts =
        context.caster.cast(suspects.size(), [&](size_t index) { return suspects[index].through; });
    for (size_t index = 0; index < suspects.size(); ++index) {
        Suspect& suspect = suspects[index];
        if (!contacts[index].is_hit()) continue;
        suspect.spot = context.caster.point_of(suspect.through, contacts[index]);
        suspect.extent = std::max(suspect.extent, 3.0 * contacts[index].distance);
    }
}

}  // namespace

void find_viewpoints(const AuditContext& context, std::span<Suspect> suspects) {
    trace_spots(context, suspects);
    const dvec3 up = glm::normalize(context.settings.lighting.zenith);
    const double size = context.surfaces.size();
    // A shorter ray is tried too, because a hit does not tell whether glass came before it.
    constexpr std::array shares{1.0, 0.5, 0.25, 0.1, 0.03};
    const auto segment_at = [&](size_t index, size_t ray) {
        const Suspect& suspect = suspects[index];
        // The last few directions would graze the surface.
        const dvec3 way = cosine_direction(suspect.spot.normal, ray / shares.size(), view_directions + 4);
        return suspect.spot.toward(
            way, shares.at(ray % shares.size()) * std::clamp(2 * suspect.extent, 0.07 * size, 2 * size));
    };
    const auto choose = [&](size_t index, std::span<const Contact> contacts) {
        Suspect& suspect = suspects[index];
        AuditFinding& finding = suspect.finding;
        const dvec3 to_fault = finding.position - suspect.spot.position;
        const bool shows_both = glm::length(to_fault) > 0 && glm::length(to_fault) < suspect.extent;
        double best = -HUGE_VAL;
        for (size_t ray = 0; ray < contacts.size(); ++ray) {
            const RaySegment segment = segment_at(index, ray);
            const dvec3& way = segment.direction;
            const bool is_clear = contacts[ray].transmittance > 0.999F;
            // The best view is from far enough, a little from above, and on the side where the fault's effect shows.
            const double score = (is_clear ? 4 * std::sqrt(shares.at(ray % shares.size())) : -4) -
                                 1.5 * std::abs(glm::dot(way, up) - 0.4) + 0.5 * glm::dot(way, suspect.spot.normal) -
                                 (shows_both ? 0.7 * glm::dot(way, glm::normalize(to_fault)) : 0);
            if (score <= best) continue;
            best = score;
            finding.view.eye = segment.origin + 0.85 * std::min<double>(segment.length, contacts[ray].distance) * way;
        }
        finding.spot = suspect.spot.position;
        finding.view.target = finding.spot + (shows_both ? to_fault / 2.0 : dvec3(0));
        finding.view.up = context.settings.lighting.zenith;
    };
    context.caster.cast(suspects.size(), view_directions * shares.size(), segment_at, choose);
}

}  // namespace gnomon
