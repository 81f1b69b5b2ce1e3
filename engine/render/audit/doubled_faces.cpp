// Two surfaces that face the same way in one place are not always a fault: the bars of a lattice cross in one plane,
// and a poster hangs just off its wall. They are one if either is a copy of the other, or if they fight for a pixel.
#include <fmt/format.h>

#include <algorithm>

#include "engine/render/audit/overlaps.h"
#include "engine/render/audit/suspect.h"

namespace gnomon {
namespace {

constexpr size_t samples_per_face = 12;

/// What covers a face.
struct Cover {
    uint32_t face = 0;
    Overlap overlap;  ///< a typical one
    double share = 0;
};

class DoubledFaces {
public:
    explicit DoubledFaces(const AuditContext& context) : context_(context), surfaces_(context.surfaces) {}

    std::vector<Suspect> find() {
        const std::vector<Cover> covers = measure_covers(find_copied_facets());
        std::vector<double> covered(surfaces_.shells().size());
        for (const Cover& cover : covers)
            covered[first_facet(cover.face).shell] += cover.share * surfaces_.faces()[cover.face].area;
        for (const Cover& cover : covers) {
            const uint32_t shell = first_facet(cover.face).shell;
            if (!is_doubled(cover, covered[shell] / surfaces_.shells()[shell].area)) continue;
            for (const uint32_t facet : surfaces_.members(surfaces_.faces()[cover.face])) add(facet, cover.overlap);
        }
        std::vector<Suspect> suspects;
        for (auto& [objects, pair] : pairs_) suspects.push_back(describe(objects, std::move(pair)));
        return suspects;
    }

private:
    /// The doubled facets of two objects.
    struct Pair {
        std::array<std::vector<uint32_t>, 2> facets;
        double offset = 0;
    };

    const Facet& first_facet(uint32_t face) const {
        return surfaces_.facets()[surfaces_.members(surfaces_.faces()[face]).front()];
    }

    double reach_of(const Facet& facet) const {
        return std::min(1e-3 * surfaces_.size(), 2.5e-3 * surfaces_.shells()[facet.shell].size);
    }

    bool casts_shadow(const Facet& facet) const {
        return context_.scene().objects[surfaces_.object_of(facet)].casts_shadow;
    }

    /// A see-through layer may lie just over another surface, as a coating does.
    bool is_coating(const Facet& facet, const Overlap& overlap) const {
        const Material& other = context_.scene().materials[overlap.twin.material];
        return overlap.offset != 0 &&
               (surfaces_.material_of(facet).alpha_mode == AlphaMode::blend) != (other.alpha_mode == AlphaMode::blend);
    }

    /// The two sides of a thin plate face the same way if one is flipped.
    bool is_other_side(const Facet& facet, const Overlap& overlap) const {
        const Facet* twin = surfaces_.facet_at(overlap.twin);
        return twin != nullptr && twin->shell == facet.shell && twin->is_reversed != facet.is_reversed;
    }

    bool is_copy(const Facet& facet, const Overlap& overlap) const {
        const std::array<dvec3, 3> others = context_.caster.corners(overlap.twin.placed);
        const double tolerance = 0.02 * std::sqrt(facet.area) + 2 * std::abs(overlap.offset);
        return std::ranges::all_of(surfaces_.corners_of(facet), [&](const dvec3& corner) {
            return std::ranges::any_of(others, [&](const dvec3& to) { return glm::distance(corner, to) < tolerance; });
        });
    }

    /// Tests one point of every facet. Adds the facets that have a copy, and returns the other faces with an overlap.
    std::vector<uint32_t> find_copied_facets() {
        enum class Found : uint8_t { nothing, overlap, copy };
        const std::vector<Facet>& facets = surfaces_.facets();
        std::vector<Found> found(facets.size());
        std::vector<std::pair<uint32_t, float>> twins(facets.size());
        const auto query_at = [&](size_t index) {
            return OverlapQuery{surfaces_.point_on(facets[index], index), reach_of(facets[index])};
        };
        find_overlaps(context_.caster, facets.size(), query_at, [&](size_t index, const Overlap& overlap) {
            if (!overlap.twin.is_hit() || !casts_shadow(facets[index]) || is_other_side(facets[index], overlap) ||
                is_coating(facets[index], overlap))
                return;
            found[index] = is_copy(facets[index], overlap) ? Found::copy : Found::overlap;
            twins[index] = {overlap.twin.object, overlap.offset};
        });
        std::vector<uint32_t> faces;
        for (uint32_t index = 0; index < facets.size(); ++index) {
            if (found[index] == Found::overlap) faces.push_back(facets[index].face);
            if (found[index] == Found::copy) add(index, {{.object = twins[index].first}, twins[index].second});
        }
        std::ranges::sort(faces);
        faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
        return faces;
    }

    std::vector<Cover> measure_covers(std::span<const uint32_t> faces) const {
        std::vector<Cover> covers;
        std::vector<std::pair<size_t, SamplePoint>> samples;
        for (const uint32_t face : faces) {
            const FacetGroup& group = surfaces_.faces()[face];
            const size_t count = group.area < context_.min_area() ? 2 : samples_per_face;
            for (const SamplePoint& point : surfaces_.spread_over(surfaces_.members(group), count))
                samples.emplace_back(covers.size(), point);
            covers.push_back({face});
        }
        std::vector<Overlap> overlaps(samples.size());
        const auto query_at = [&](size_t index) {
            return OverlapQuery{samples[index].second, reach_of(first_facet(covers[samples[index].first].face))};
        };
        find_overlaps(context_.caster, samples.size(), query_at,
                      [&](size_t index, const Overlap& overlap) { overlaps[index] = overlap; });
        for (size_t first = 0, end = 0; first < samples.size(); first = end) {
            while (end < samples.size() && samples[end].first == samples[first].first) ++end;
            Cover& cover = covers[samples[first].first];
            for (const Overlap& overlap : std::span(overlaps).subspan(first, end - first)) {
                if (!overlap.twin.is_hit()) continue;
                cover.share += 1.0 / static_cast<double>(end - first);
                if (!cover.overlap.twin.is_hit() || std::abs(overlap.offset) > std::abs(cover.overlap.offset))
                    cover.overlap = overlap;
            }
        }
        return covers;
    }

    bool is_doubled(const Cover& cover, double share_of_shell) const {
        if (cover.share < 0.8) return false;
        const FacetGroup& face = surfaces_.faces()[cover.face];
        if (const Facet* twin = surfaces_.facet_at(cover.overlap.twin)) {
            const FacetGroup& other = surfaces_.faces()[twin->face];
            if (std::abs(other.area - face.area) < 0.05 * face.area &&
                glm::distance(other.center, face.center) < 0.02 * face.size && face.count > 1)
                return true;
            const double shell_area = surfaces_.shells()[first_facet(cover.face).shell].area;
            // A poster or a road marking is much smaller than what it lies just above.
            if (cover.overlap.offset != 0 && 3 * shell_area < surfaces_.shells()[twin->shell].area) return false;
        }
        const Material& material = surfaces_.material_of(first_facet(cover.face));
        Material other = context_.scene().materials[cover.overlap.twin.material];
        other.name = material.name;
        if (material.alpha_mode != AlphaMode::opaque || other.alpha_mode != AlphaMode::opaque) return false;
        return material == other ? share_of_shell > 0.9 : cover.overlap.offset == 0;
    }

    void add(uint32_t facet, const Overlap& overlap) {
        const uint32_t own = surfaces_.object_of(surfaces_.facets()[facet]);
        Pair& pair = pairs_[std::minmax(own, overlap.twin.object)];
        pair.facets.at(own > overlap.twin.object ? 1 : 0).push_back(facet);
        pair.offset = std::max(pair.offset, std::abs(overlap.offset));
    }

    Suspect describe(std::pair<uint32_t, uint32_t> objects, Pair pair) const {
        for (std::vector<uint32_t>& facets : pair.facets) {
            std::ranges::sort(facets);
            facets.erase(std::unique(facets.begin(), facets.end()), facets.end());
        }
        auto [original, copy] = objects;
        double share = surfaces_.area_of(pair.facets[1]) / surfaces_.object_area(copy);
        const double other_share = surfaces_.area_of(pair.facets[0]) / surfaces_.object_area(original);
        const bool is_swapped = original == copy || other_share > 1.1 * share;
        if (is_swapped) std::swap(original, copy), share = other_share;

        Suspect suspect{{ShadowFault::doubled_face, {copy}}};
        suspect.facets = std::move(pair.facets.at(is_swapped ? 0 : 1));
        suspect.lift = pair.offset;
        AuditFinding& finding = suspect.finding;
        const std::string place = pair.offset > 0 ? "only " + context_.length(pair.offset) + " from" : "exactly on";
        const std::string_view effect =
            pair.offset > 0 ? "so one shadows the other" : "so rounding decides which is seen and which is in shadow";
        if (original == copy) {
            finding.problem =
                fmt::format("Faces of {} lie {} others of its own, {}.", context_.quoted(copy), place, effect);
            finding.advice = "Merge its vertices by distance, and delete the duplicate faces.";
            return suspect;
        }
        finding.objects.push_back(original);
        // Where a copy stands on the floor, the ray may find the floor in place of the original.
        const bool is_alike = std::abs(surfaces_.object_area(copy) / surfaces_.object_area(original) - 1) < 1e-3 &&
                              glm::distance(bounds_of(context_.scene().objects[copy]).center(),
                                            bounds_of(context_.scene().objects[original]).center()) <
                                  1e-2 * bounds_of(context_.scene().objects[copy]).diagonal();
        const bool is_whole = share > (is_alike ? 0.6 : 0.97);
        finding.problem = fmt::format("{}{} {} {} {}, {}.", is_whole ? "" : "Faces of ", context_.quoted(copy),
                                      is_whole ? "lies" : "lie", place, context_.quoted(original), effect);
        finding.advice = is_whole ? "Delete the copy." : "Delete the faces of one, or move the two apart.";
        if (is_whole) finding.mend = Mend::hide, finding.mended_objects = {copy};
        return suspect;
    }

    const AuditContext& context_;
    const Surfaces& surfaces_;
    std::map<std::pair<uint32_t, uint32_t>, Pair> pairs_;
};

}  // namespace

std::vector<Suspect> find_doubled_faces(const AuditContext& context) {
    return DoubledFaces(context).find();
}

}  // namespace gnomon
