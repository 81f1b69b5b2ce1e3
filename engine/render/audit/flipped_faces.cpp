// A lone sheet has no wrong side. Faces are flipped if they are wound against the rest of their shell or against their
// own normals, or if their fronts look into a solid while their backs are in the open.
#include <fmt/format.h>

#include <algorithm>

#include "engine/render/audit/overlaps.h"
#include "engine/render/audit/suspect.h"
#include "engine/scene/units.h"

namespace gnomon {
namespace {

constexpr size_t rays_per_side = 6;

/// Where the rays from one side of a surface end, as shares of them.
struct Outlook {
    double sky = 0;
    double open = 0;
    double inside = 0;  ///< that end as they would inside a solid, if this side were the front
    double depth = 0;   ///< their mean length, where a miss counts as 0

    void add(double weight, const Outlook& other) {
        sky += weight * other.sky;
        open += weight * other.open;
        inside += weight * other.inside;
        depth += weight * other.depth;
    }
};

/// The facets of a shell that are wound one way.
struct Winding {
    uint32_t shell = 0;
    bool is_reversed = false;
    std::vector<uint32_t> facets;
    double area = 0;
    Outlook front;
    Outlook back;
    double backed = 0;   ///< the share that lies back to back with another surface
    double watched = 0;  ///< the share whose front the camera or a lamp sees

    /// From 1 if its front is in the open and its back in a solid, to -1 for the opposite.
    double soundness() const { return (front.open - front.inside - back.open + back.inside) / 2; }
};

/// The windings of each shell that is worth a look, with a shell's larger one first.
std::vector<Winding> windings_in(const AuditContext& context) {
    const Surfaces& surfaces = context.surfaces;
    std::vector<Winding> windings;
    for (uint32_t shell = 0; shell < surfaces.shells().size(); ++shell) {
        std::array<Winding, 2> both{Winding{shell, false}, Winding{shell, true}};
        for (const uint32_t index : surfaces.members(surfaces.shells()[shell])) {
            const Facet& facet = surfaces.facets()[index];
            if (surfaces.material_of(facet).alpha_mode != AlphaMode::opaque) continue;
            Winding& winding = both.at(facet.is_reversed ? 1 : 0);
            winding.facets.push_back(index);
            winding.area += facet.area;
        }
        if (both[1].area > both[0].area) std::swap(both[0], both[1]);
        for (Winding& winding : both) {
            if (winding.area > 0 && both[0].area >= context.min_area()) windings.push_back(std::move(winding));
        }
    }
    return windings;
}

struct WindingSample {
    size_t winding = 0;
    double weight = 0;
    SamplePoint point;
    Outlook front;
    Outlook back;
    bool is_backed = false;
    bool is_watched = false;
};

void look_around(const AuditContext& context, std::span<const Winding> windings, std::span<WindingSample> samples) {
    const auto segment_at = [&](size_t index, size_t ray) {
        const SamplePoint& front = samples[index].point;
        if (ray < 2 * rays_per_side) {
            const SamplePoint side = ray < rays_per_side ? front : front.other_side();
            return side.toward(cosine_direction(side.normal, ray % rays_per_side, rays_per_side, index));
        }
        if (ray == 2 * rays_per_side) return front.to(context.settings.camera.eye);
        const Incidence lamp = context.illumination.strongest_at(front.position, front.normal).front();
        return std::isfinite(lamp.distance) ? front.toward(lamp.direction, lamp.distance) : RaySegment();
    };
    const auto take = [&](size_t index, std::span<const Contact> contacts) {
        WindingSample& sample = samples[index];
        const Winding& winding = windings[sample.winding];
        for (size_t ray = 0; ray < 2 * rays_per_side; ++ray) {
            const bool is_front = ray < rays_per_side;
            // The winding under test says nothing about the sides of its own facets, except that they enclose it.
            const Contact& contact = contacts[ray];
            const Facet* facet = context.surfaces.facet_at(contact);
            const bool is_own = facet != nullptr && facet->shell == winding.shell;
            Outlook& outlook = is_front ? sample.front : sample.back;
            if (!contact.is_hit()) outlook.sky += 1.0 / rays_per_side;
            if (contact.is_hit()) outlook.depth += double{contact.distance} / rays_per_side;
            if (is_own || contact.is_back) outlook.inside += 1.0 / rays_per_side;
            if (!is_own && context.illumination.is_open(contact)) outlook.open += 1.0 / rays_per_side;
        }
        for (size_t ray = 2 * rays_per_side; ray < contacts.size(); ++ray)
            sample.is_watched = sample.is_watched || segment_at(index, ray).is_clear(contacts[ray]);
    };
    context.caster.cast(samples.size(), 2 * rays_per_side + 2, segment_at, take);
    find_overlaps(
        context.caster, samples.size(), [&](size_t index) { return OverlapQuery{samples[index].point}; },
        [&](size_t index, const Overlap& overlap) {
            const PlacedPrimitive& placed = samples[index].point.placed;
            samples[index].is_backed = overlap.is_backed || part_of(context.scene(), placed.primitive).backed_by;
        });
}

/// Sets the outlooks of the windings for which `count_for` gives a number of points.
void survey(const AuditContext& context, std::span<Winding> windings,
            const std::function<size_t(const Winding&)>& count_for) {
    std::vector<WindingSample> samples;
    for (size_t index = 0; index < windings.size(); ++index) {
        Winding& winding = windings[index];
        const size_t count = count_for(winding);
        if (count == 0) continue;
        winding.front = winding.back = {};
        winding.backed = winding.watched = 0;
        for (const SamplePoint& point : context.surfaces.spread_over(winding.facets, count))
            samples.push_back({index, 1.0 / static_cast<double>(count), point});
    }
    look_around(context, windings, samples);
    for (const WindingSample& sample : samples) {
        Winding& winding = windings[sample.winding];
        winding.front.add(sample.weight, sample.front);
        winding.back.add(sample.weight, sample.back);
        if (sample.is_backed) winding.backed += sample.weight;
        if (sample.is_watched) winding.watched += sample.weight;
    }
}

/// A room, a game's level or a sky dome faces inward on purpose.
bool is_room(const AuditContext& context, const Winding& winding) {
    if (winding.watched > 0.2) return true;
    const FacetGroup& shell = context.surfaces.shells()[winding.shell];
    if (shell.size < 0.7 * context.surfaces.size()) return false;
    const auto is_held = [&](const FacetGroup& other) {
        return other.size < 0.5 * shell.size && glm::distance(other.center, shell.center) < 0.3 * shell.size;
    };
    if (winding.back.inside < 0.02) return std::ranges::any_of(context.surfaces.shells(), is_held);
    // It is not convex, so it is a room if it has a floor and a person fits in.
    const vec3 up = glm::normalize(context.settings.lighting.zenith);
    double floor_area = 0;
    for (const uint32_t index : winding.facets) {
        const Facet& facet = context.surfaces.facets()[index];
        if (glm::dot(facet.normal, up) > 0.999F) floor_area += facet.area;
    }
    return floor_area > 0.1 * winding.area &&
           winding.front.depth * metres_in(unit_of(context.scene(), context.settings)) > 1.5;
}

bool is_inside_out(const AuditContext& context, const Winding& winding) {
    // A leaf in a bush looks at many backs too, so a sheet must close a solid beyond doubt.
    const bool is_sheet = context.surfaces.shells()[winding.shell].is_sheet();
    const bool looks_inward = is_sheet ? winding.front.inside > 0.97 && winding.back.inside < 0.03
                                       : winding.front.inside > 0.6 && winding.front.sky < 0.1;
    return looks_inward && winding.back.open > std::max(0.25, winding.back.inside) && !is_room(context, winding);
}

std::vector<uint32_t> against_normals(const AuditContext& context) {
    std::vector<uint32_t> found;
    const std::vector<Facet>& facets = context.surfaces.facets();
    for (uint32_t index = 0; index < facets.size(); ++index) {
        const auto normals = context.surfaces.normals_of(facets[index]);
        const auto is_behind = [&](const dvec3& normal) { return glm::dot(vec3(normal), facets[index].normal) < -0.9; };
        if (normals && std::ranges::all_of(*normals, is_behind) &&
            context.surfaces.material_of(facets[index]).alpha_mode == AlphaMode::opaque)
            found.push_back(index);
    }
    return found;
}

}  // namespace

std::vector<Suspect> find_flipped_faces(const AuditContext& context) {
    const Surfaces& surfaces = context.surfaces;
    std::vector<Winding> windings = windings_in(context);
    const auto is_whole = [&](const Winding& each) { return each.area > 0.999 * surfaces.shells()[each.shell].area; };
    survey(context, windings, [&](const Winding& each) { return is_whole(each) ? 2 : 0; });
    survey(context, windings, [&](const Winding& each) {
        return !is_whole(each) || (each.front.sky < 0.2 && each.front.inside > 0.3) ? 24 : 0;
    });

    struct Flipped {
        std::vector<uint32_t> facets;
        double inside_out = 0;
    };
    std::map<uint32_t, Flipped> by_object;
    const auto flipped_of = [&](uint32_t facet) -> Flipped& {
        return by_object[surfaces.object_of(surfaces.facets()[facet])];
    };
    for (size_t index = 0; index < windings.size(); ++index) {
        const Winding* wrong = &windings[index];
        const bool is_mixed = index + 1 < windings.size() && windings[index + 1].shell == wrong->shell;
        if (is_mixed) {
            const Winding& smaller = windings[++index];
            if (smaller.soundness() < wrong->soundness() + 0.5 || is_room(context, *wrong)) wrong = &smaller;
        }
        if (wrong->backed > 0.4 || (!is_mixed && !is_inside_out(context, *wrong))) continue;
        Flipped& flipped = flipped_of(wrong->facets.front());
        flipped.facets.insert(flipped.facets.end(), wrong->facets.begin(), wrong->facets.end());
        if (!is_mixed) flipped.inside_out += wrong->area;
    }
    for (const uint32_t facet : against_normals(context)) flipped_of(facet).facets.push_back(facet);

    std::vector<Suspect> suspects;
    for (auto& [object, flipped] : by_object) {
        std::vector<uint32_t>& facets = flipped.facets;
        std::ranges::sort(facets);
        facets.erase(std::unique(facets.begin(), facets.end()), facets.end());
        Suspect suspect{{ShadowFault::flipped_face, {object}}};
        suspect.finding.problem =
            fmt::format("{} triangle{} of {} {}, which glass, studies and one-sided renderers take for the inside.",
                        facets.size(), facets.size() == 1 ? "" : "s", context.quoted(object),
                        facets.size() == 1 ? "shows its back" : "show their backs");
        suspect.finding.advice = flipped.inside_out > 0.5 * surfaces.area_of(facets)
                                     ? "Apply any negative scale, and recalculate the normals to point outward."
                                     : "Flip those faces, or recalculate the normals to point outward.";
        suspect.facets = std::move(facets);
        // Gnomon shades both sides of an opaque face alike, so other faults on as much area come first.
        suspect.severity = 0.25;
        suspects.push_back(std::move(suspect));
    }
    return suspects;
}

}  // namespace gnomon
