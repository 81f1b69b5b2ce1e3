#include "app/viewport/walking.h"

#include <algorithm>
#include <numbers>

#include "engine/scene/camera.h"
#include "engine/scene/units.h"

namespace gnomon {
namespace {

// Lengths are in metres.
constexpr double gravity = 9.81;
constexpr double max_fall_speed = 20;
constexpr double head_room = 0.1;  ///< above the eye
/// The floor is probed on a circle of this radius, so the feet bridge gaps and reach a tread before the knees do.
constexpr double foot_radius = 0.2;
/// It is less than `foot_radius`, so that the feet find an edge before the body has left it.
constexpr double max_stride = 0.18;
constexpr double max_step_seconds = 0.05;
/// The time constant with which the eye follows the feet.
constexpr double easing_seconds = 0.07;
/// The eye comes no nearer than this to a surface, which is far more than a ray's rounding error.
constexpr double skin = 0.03;
constexpr double negligible = 1e-4;

// The sensing rays are one up and one down from the eye, one down for each direction, and a column of horizontal ones
// for each direction.
constexpr size_t sensed_directions = 16;
constexpr size_t sensed_levels = 6;
constexpr size_t first_foot_ray = 2;
constexpr size_t first_wall_ray = first_foot_ray + sensed_directions;
constexpr size_t sensing_ray_count = first_wall_ray + sensed_directions * sensed_levels;

constexpr size_t lintel_levels = 6;
/// A lintel differs from an uneven wall in having at least this much free space under it.
constexpr double min_lintel_depth = 0.4;

/// Above the feet.
double height_of_lintel_ray(size_t level) {
    return head_room +
           glm::mix(body::min_eye_height, body::eye_height, static_cast<double>(level) / (lintel_levels - 1));
}

double stature_under(std::span<const QueryHit> lintel_hits) {
    double stature = body::eye_height;
    for (size_t first = 0; first < lintel_hits.size(); first += lintel_levels) {
        size_t level = 0;
        while (level < lintel_levels && !lintel_hits[first + level].exists()) ++level;
        if (level > 0) stature = std::min(stature, height_of_lintel_ray(level - 1) - head_room);
    }
    return stature;
}

}  // namespace

double metre_in(Unit unit, const Bounds& scene) {
    if (unit != Unit::unknown) return 1 / metres_in(unit);
    const double size = scene.diagonal();
    if (size < 3) return size > 0 ? size / 10 : 1;
    // At these sizes, two units are equally far from making the scene 20 m across.
    return size < 200 ? 1 : size < 6300 ? 100 : 1000;
}

std::vector<dvec3> compass_rose(const dvec3& up, size_t count) {
    const Axes world = world_axes(up);
    std::vector<dvec3> directions;
    for (size_t i = 0; i < count; ++i) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(count);
        directions.push_back(std::cos(angle) * world.forward + std::sin(angle) * world.right);
    }
    return directions;
}

Walker::Walker(const WalkSpace& space, const dvec3& eye) : space_(space), eye_(eye) {}

std::optional<Walker> Walker::standing_at(const WalkSpace& space, const dvec3& floor, const RayCaster& cast) {
    const dvec3 start = floor + skin * space.metre * space.up;
    const double room = skin + cast(std::vector{QueryRay{start, space.up}}).front().distance / space.metre - head_room;
    if (room < body::min_eye_height) return std::nullopt;
    const double height = std::min(room, body::eye_height);
    Walker walker(space, floor + height * space.metre * space.up);
    walker.feet_ = height;
    constexpr int max_steps = 24;
    for (int i = 0; i < max_steps && !walker.is_at_rest_; ++i) walker.step(dvec3(0), true, max_step_seconds, cast);
    return walker;
}

void Walker::advance(const dvec3& velocity, double seconds, const RayCaster& cast) {
    const dvec3 way = seconds * horizontal(velocity);
    const bool walks = way != dvec3(0);
    const double steps = std::ceil(std::max(glm::length(way) / max_stride, seconds / max_step_seconds));
    for (int i = 0; i < steps && (walks || !is_at_rest_); ++i) step(way / steps, walks, seconds / steps, cast);
}

double Walker::plan_rise(double seconds) {
    if (around_.floor == HUGE_VAL) {
        fall_speed_ = 0;
        return 0;
    }
    const double drop = around_.floor - feet_;
    if (drop <= (fall_speed_ > 0 ? fall_speed_ * seconds : body::step_height)) {
        feet_ = around_.floor;
        fall_speed_ = 0;
    } else {
        feet_ += std::min(drop, fall_speed_ * seconds);
        fall_speed_ = std::min(fall_speed_ + gravity * seconds, max_fall_speed);
    }
    // A ceiling never presses the eye into the floor.
    const double goal = std::max(std::min(around_.stature - feet_, around_.ceiling - head_room),
                                 std::min(0.0, body::step_height - feet_));
    constexpr double close_enough = 0.003;
    return std::abs(goal) < close_enough ? goal : goal * (1 - std::exp(-seconds / easing_seconds));
}

dvec3 Walker::slide(const dvec3& wish) const {
    // The answer is the wish, its projection onto one plane, or the corner of two.
    std::vector<Contact> near;
    const double reach = glm::length(wish);
    for (const Contact& contact : around_.contacts) {
        if (contact.gap < reach) near.push_back({contact.normal, std::max(contact.gap, 0.0)});
    }
    dvec3 best(0);
    const auto consider = [&](const dvec3& move) {
        const auto allows = [&](const Contact& each) { return glm::dot(move, each.normal) + each.gap > -1e-6; };
        if (glm::distance(move, wish) < glm::distance(best, wish) && std::all_of(near.begin(), near.end(), allows))
            best = move;
    };
    consider(wish);
    for (size_t i = 0; i < near.size() && best != wish; ++i) {
        const auto& [normal, gap] = near[i];
        consider(wish - (glm::dot(wish, normal) + gap) * normal);
        const dvec3 along = glm::cross(space_.up, normal);
        for (size_t j = 0; j < i; ++j) {
            const double slope = glm::dot(along, near[j].normal);
            if (std::abs(slope) > 1e-3)
                consider((gap * glm::dot(normal, near[j].normal) - near[j].gap) / slope * along - gap * normal);
        }
    }
    return best;
}

std::vector<QueryRay> Walker::sensing_rays(const dvec3& eye, double feet) const {
    const auto& [up, metre] = space_;
    const std::vector<dvec3> directions = compass_rose(up, sensed_directions);
    std::vector<QueryRay> rays{{eye, up, body::eye_height * metre, false}, {eye, -up}};
    for (const dvec3& direction : directions)
        rays.push_back({eye + foot_radius * metre * direction, -up, HUGE_VAL, false});
    const double knee = std::min(body::step_height - feet, 0.0);
    for (size_t i = 0; i < sensed_directions; ++i) {
        for (size_t level = 0; level < sensed_levels; ++level) {
            // Between the knee and the eye, neighbouring columns are staggered to find more of the thin things.
            const bool is_staggered = i % 2 == 1 && level > 0 && level + 1 < sensed_levels;
            const double share = (static_cast<double>(level) + (is_staggered ? 0.5 : 0)) / (sensed_levels - 1);
            rays.push_back(
                {eye + (1 - share) * knee * metre * up, directions[i], (body::radius + max_stride) * metre, false});
        }
    }
    return rays;
}

std::vector<QueryRay> Walker::sweep_rays(const dvec3& stride, double rise) const {
    std::vector<QueryRay> rays;
    const auto sweep = [&](double height, const dvec3& move) {
        if (const double length = glm::length(move); length > 0)
            rays.push_back({eye_ + height * space_.metre * space_.up, move / length, (length + skin) * space_.metre});
    };
    sweep(0, stride + rise * space_.up);
    for (const double share : {1.0, 0.75, 0.5, 0.25}) sweep(share * std::min(body::step_height - feet_, 0.0), stride);
    return rays;
}

std::vector<QueryRay> Walker::lintel_rays(const dvec3& eye, double feet, const dvec3& stride) const {
    if (stride == dvec3(0)) return {};
    const auto& [up, metre] = space_;
    const dvec3 ahead = glm::normalize(stride);
    std::vector<QueryRay> rays;
    for (const double aside : {-0.6, 0.0, 0.6}) {
        for (size_t level = 0; level < lintel_levels; ++level) {
            rays.push_back({eye + (height_of_lintel_ray(level) - feet) * metre * up,
                            glm::normalize(ahead + aside * glm::cross(ahead, up)),
                            (body::radius + max_stride + (level == 0 ? min_lintel_depth : 0)) * metre, false});
        }
    }
    return rays;
}

Walker::Surroundings Walker::surroundings_from(std::span<const QueryRay> rays, std::span<const QueryHit> hits,
                                               double feet) const {
    const auto depth_at = [&](size_t ray) { return hits[ray].distance / space_.metre; };
    Surroundings around{.floor = depth_at(1), .ceiling = depth_at(0)};
    around.is_on_obstacle = around.floor < feet - body::step_height;
    for (size_t i = first_foot_ray; i < first_wall_ray; ++i) {
        if (glm::dot(hits[i].normal, space_.up) > body::min_slope_cosine && depth_at(i) >= feet - body::step_height)
            around.floor = std::min(around.floor, depth_at(i));
    }
    // An edge with nothing below it stops the body as a wall does, and so does a table's top or a handrail.
    dvec3 toward_void(0);
    dvec3 toward_obstacle(0);
    for (size_t i = first_foot_ray; i < first_wall_ray; ++i) {
        const dvec3 direction = glm::normalize(rays[i].origin - rays[1].origin);
        if (!hits[i].exists() && !hits[1].exists()) toward_void += direction;
        if (depth_at(i) < std::min(around.floor, feet) - body::step_height) toward_obstacle += direction;
    }
    for (const dvec3& toward : {toward_void, toward_obstacle}) {
        if (glm::length(toward) > 0.5) around.contacts.push_back({-glm::normalize(toward), 0});
    }
    add_walls(rays.subspan(first_wall_ray), hits.subspan(first_wall_ray), around);
    return around;
}

void Walker::add_walls(std::span<const QueryRay> rays, std::span<const QueryHit> hits, Surroundings& around) const {
    // A surface that a ray meets head-on counts as a plane. Any other hit counts as a point, because its plane might
    // close a doorway beside it.
    constexpr double head_on_cosine = 0.97;
    std::vector<Contact> planes;
    std::vector<Contact> points;
    for (size_t first = 0; first < sensed_directions * sensed_levels; first += sensed_levels) {
        const std::span<const QueryHit> column = hits.subspan(first, sensed_levels);
        const QueryHit& hit = *std::min_element(
            column.begin(), column.end(), [](const QueryHit& a, const QueryHit& b) { return a.distance < b.distance; });
        if (!hit.exists()) continue;
        const double distance = hit.distance / space_.metre;
        around.wall = std::min(around.wall, distance);
        const dvec3 back = -rays[first].direction;
        const dvec3 normal = horizontal(hit.normal);
        if (glm::dot(normal, back) > head_on_cosine * glm::length(normal)) {
            planes.push_back(
                {glm::normalize(normal), distance * glm::dot(glm::normalize(normal), back) - body::radius});
        } else {
            points.push_back({back, distance - body::radius});
        }
    }
    // The points on a plane add nothing to it, but would slow a slide along it.
    std::erase_if(points, [&](const Contact& point) {
        return std::any_of(planes.begin(), planes.end(), [&](const Contact& plane) {
            return (point.gap + body::radius) * glm::dot(point.normal, plane.normal) > plane.gap + body::radius - skin;
        });
    });
    around.contacts.insert(around.contacts.end(), planes.begin(), planes.end());
    around.contacts.insert(around.contacts.end(), points.begin(), points.end());
}

/// A place that is too tight may still be entered from one that is tighter, so the walker is never trapped.
bool Walker::may_enter(const Surroundings& there, double rise) const {
    const auto room_in = [](const Surroundings& each) { return each.floor + each.ceiling - head_room; };
    return (there.floor < HUGE_VAL || around_.floor == HUGE_VAL) && (!there.is_on_obstacle || around_.is_on_obstacle) &&
           room_in(there) >= std::min(body::min_eye_height, room_in(around_) - negligible) &&
           there.wall >= std::min(skin, around_.wall) && there.ceiling >= std::min(skin, around_.ceiling - rise);
}

void Walker::step(const dvec3& stride, bool keeps_clear, double seconds, const RayCaster& cast) {
    dvec3 push(0);
    for (const Contact& contact : around_.contacts) {
        if (keeps_clear && contact.gap < -skin / 3) push -= contact.gap / 2 * contact.normal;
    }
    dvec3 wish = stride + push;
    if (glm::length(wish) > max_stride) wish *= max_stride / glm::length(wish);
    dvec3 move = slide(wish);
    if (glm::length(move) < negligible) move = dvec3(0);
    double rise = plan_rise(seconds);
    if (std::abs(rise) < negligible / 100) rise = 0;

    const dvec3 end = eye_ + space_.metre * (move + rise * space_.up);
    std::vector<QueryRay> rays = sensing_rays(end, feet_ + rise);
    const std::vector<QueryRay> lintels = lintel_rays(end, feet_ + rise, stride);
    rays.insert(rays.end(), lintels.begin(), lintels.end());
    const std::vector<QueryRay> sweep = sweep_rays(move, rise);
    rays.insert(rays.end(), sweep.begin(), sweep.end());
    const std::vector<QueryHit> hits = cast(rays);
    Surroundings there = surroundings_from(rays, hits, feet_ + rise);
    there.stature = stature_under(std::span(hits).subspan(sensing_ray_count, lintels.size()));

    const auto blocker =
        std::find_if(hits.end() - std::ssize(sweep), hits.end(), [](const QueryHit& hit) { return hit.exists(); });
    if (blocker == hits.end() && (move == dvec3(0) || may_enter(there, rise))) {
        is_at_rest_ = end == eye_ && fall_speed_ == 0 && there.floor == around_.floor &&
                      there.ceiling == around_.ceiling && there.wall == around_.wall &&
                      there.stature == around_.stature;
        eye_ = end;
        feet_ += rise;
        around_ = std::move(there);
    } else if (move == dvec3(0)) {
        // Something has come between the eye and the floor or the ceiling since they were sensed.
        around_ = {};
        is_at_rest_ = false;
    } else {
        around_.stature = there.stature;
        const dvec3 normal = blocker != hits.end() ? horizontal(blocker->normal) : dvec3(0);
        around_.contacts.push_back({glm::normalize(glm::dot(normal, move) < -1e-6 ? normal : -move), 0});
        is_at_rest_ = false;
    }
}

}  // namespace gnomon
