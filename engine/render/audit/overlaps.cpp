#include "engine/render/audit/overlaps.h"

#include <tbb/concurrent_vector.h>

namespace gnomon {
namespace {

/// Surfaces are parallel to within 2.5 degrees.
constexpr double parallel_cosine = 0.999;

/// Starts just behind the surface, so that it also finds what lies exactly on it.
RaySegment segment_through(const SamplePoint& point, double reach) {
    return {point.position - point.rounding * point.normal, point.normal, reach + 2 * point.rounding, point.placed};
}

}  // namespace

void find_overlaps(const Caster& caster, size_t count, const std::function<OverlapQuery(size_t)>& query_at,
                   const std::function<void(size_t, const Overlap&)>& take) {
    tbb::concurrent_vector<std::pair<size_t, Overlap>> behind;
    const auto segment_at = [&](size_t item, size_t side) {
        const OverlapQuery query = query_at(item);
        return segment_through(side == 0 ? query.point : query.point.other_side(), query.reach);
    };
    caster.cast(count, 2, segment_at, [&](size_t item, std::span<const Contact> contacts) {
        if (!contacts[0].is_hit() && !contacts[1].is_hit()) return take(item, {});
        const SamplePoint point = query_at(item).point;
        Overlap overlap;
        for (const size_t side : {1, 0}) {
            const Contact& contact = contacts[side];
            const double cosine = glm::dot(dvec3(contact.normal), point.normal);
            const double distance = contact.distance - point.rounding;
            const bool is_exact = distance < 2 * point.rounding;
            if (cosine < -parallel_cosine && is_exact) overlap.is_backed = true;
            if (cosine < parallel_cosine || !caster.is_triangle(contact.placed)) continue;
            overlap.twin = contact;
            overlap.offset = is_exact ? 0 : side == 0 ? distance : -distance;
        }
        if (overlap.offset >= 0) return take(item, overlap);
        behind.emplace_back(item, overlap);
    });

    // From a rug's top, the ray may hit the floor in place of the rug's underside. The ray back tells them apart.
    const auto segment_back = [&](size_t index, size_t) {
        const auto& [item, overlap] = behind[index];
        SamplePoint point = query_at(item).point;
        point.position += overlap.offset * point.normal;
        point.rounding = std::max(point.rounding, caster.rounding_of(caster.corners(overlap.twin.placed)));
        point.placed = overlap.twin.placed;
        return segment_through(point, -overlap.offset);
    };
    caster.cast(behind.size(), 1, segment_back, [&](size_t index, std::span<const Contact> contacts) {
        const auto& [item, overlap] = behind[index];
        take(item, contacts[0].is_front() ? Overlap{.is_backed = overlap.is_backed} : overlap);
    });
}

}  // namespace gnomon
