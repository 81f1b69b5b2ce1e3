#include "app/viewport/interior.h"

#include <algorithm>

namespace gnomon {
namespace {

constexpr size_t interior_samples = 512;
constexpr size_t view_directions = 16;

/// A point on a floor, and what is seen from eye height above it. Lengths are in metres.
struct Spot {
    dvec3 floor;
    dvec3 heading{0};
    double clearance = HUGE_VAL;
    double longest_view = 0;
    size_t walls = 0;
    size_t back_faces = 0;

    bool is_in_solid() const { return 2 * back_faces > view_directions; }
    bool is_enclosed() const { return 8 * walls >= 7 * view_directions; }
};

/// Roberts's R3 sequence, which fills a box evenly.
dvec3 sample_in(const Bounds& bounds, size_t index) {
    constexpr double root = 1.2207440846;
    const dvec3 steps(1 / root, 1 / (root * root), 1 / (root * root * root));
    return glm::mix(bounds.min, bounds.max, glm::fract(0.5 + static_cast<double>(index) * steps));
}

std::vector<Spot> spots_on_floors(const WalkSpace& space, const Bounds& bounds, const RayCaster& cast) {
    constexpr double min_room_height = 1.9;
    constexpr double level_cosine = 0.995;
    std::vector<QueryRay> rays;
    for (size_t i = 0; i < interior_samples; ++i) {
        for (const double sign : {-1.0, 1.0}) rays.push_back({sample_in(bounds, i), sign * space.up});
    }
    const std::vector<QueryHit> hits = cast(rays);
    std::vector<Spot> spots;
    for (size_t i = 0; i < rays.size(); i += 2) {
        const QueryHit& below = hits[i];
        if (below.is_front && glm::dot(below.normal, space.up) > level_cosine &&
            below.distance + hits[i + 1].distance > min_room_height * space.metre)
            spots.push_back({rays[i].origin - below.distance * space.up});
    }
    return spots;
}

void look_around(std::vector<Spot>& spots, const WalkSpace& space, const RayCaster& cast) {
    const std::vector<dvec3> directions = compass_rose(space.up, view_directions);
    std::vector<QueryRay> rays;
    for (const Spot& spot : spots) {
        for (const dvec3& direction : directions)
            rays.push_back({spot.floor + body::eye_height * space.metre * space.up, direction});
    }
    const std::vector<QueryHit> hits = cast(rays);
    for (size_t i = 0; i < hits.size(); ++i) {
        if (!hits[i].exists()) continue;
        Spot& spot = spots[i / view_directions];
        const double distance = hits[i].distance / space.metre;
        ++spot.walls;
        spot.back_faces += hits[i].is_front ? 0 : 1;
        spot.clearance = std::min(spot.clearance, distance);
        if (distance <= spot.longest_view) continue;
        spot.longest_view = distance;
        spot.heading = rays[i].direction;
    }
}

}  // namespace

std::optional<Interior> find_interior(const WalkSpace& space, const Bounds& bounds, const RayCaster& cast) {
    if (bounds.empty()) return std::nullopt;
    std::vector<Spot> spots = spots_on_floors(space, bounds, cast);
    if (spots.empty()) return std::nullopt;
    look_around(spots, space, cast);
    std::erase_if(spots, [](const Spot& spot) { return spot.is_in_solid(); });
    const auto all = static_cast<double>(spots.size());
    std::erase_if(spots, [](const Spot& spot) { return !spot.is_enclosed(); });

    // The best spot has elbow room and a long view, and lies on a floor that has much space above it. It is also
    // near the middle and sees front faces, unlike the cavity between a model's inner and outer shells.
    Bounds extent;
    for (const Spot& spot : spots) extent.grow(spot.floor - glm::dot(spot.floor, space.up) * space.up);
    const double middle_radius = std::max(extent.diagonal() / 8, space.metre);
    constexpr double enough_clearance = 1.5;
    constexpr double enough_view = 20;
    std::optional<Interior> best;
    double best_score = 0;
    for (const Spot& spot : spots) {
        const auto on_same_floor = std::count_if(spots.begin(), spots.end(), [&](const Spot& other) {
            return std::abs(glm::dot(other.floor - spot.floor, space.up)) < 0.1 * space.metre;
        });
        const double off_middle = glm::length(glm::cross(spot.floor - extent.center(), space.up)) / middle_radius;
        const double front_share = 1 - static_cast<double>(spot.back_faces) / static_cast<double>(spot.walls);
        const double score = std::sqrt(static_cast<double>(on_same_floor)) *
                             std::min(spot.clearance, enough_clearance) * std::min(spot.longest_view, enough_view) *
                             front_share / (1 + off_middle * off_middle);
        if (spot.clearance < 2 * body::radius || score <= best_score) continue;
        best_score = score;
        best = {spot.floor, spot.heading, static_cast<double>(spots.size()) / all};
    }
    return best;
}

}  // namespace gnomon
