#include "python/core/casting.h"

#include <bit>
#include <numbers>

#include "engine/formats/parallel.h"
#include "kernels/common/frame_types.h"
#include "python/core/ground_plane.h"

namespace gnomon::python {
namespace {

constexpr size_t block = 8192;
constexpr double full_turn = 2 * std::numbers::pi;

/// The largest power of two that is no greater than a positive, normal number.
double power_of_two_below(double number) {
    constexpr uint64_t exponent_bits = uint64_t{0x7ff} << 52U;
    return std::bit_cast<double>(std::bit_cast<uint64_t>(number) & exponent_bits);
}

/// Conditions rays for single-precision tracing on the device, and converts their hit distances back.
class RayConditioner {
public:
    RayConditioner(const RenderDevice& device, const RayArrays& rays)
        : rays_(rays),
          origin_(device.scene().geometry->origin),
          center_(device.bounds().center()),
          size_(device.bounds().diagonal()),
          origin_error_(ORIGIN_ROUNDINGS * (rays.origins.is_double() ? 0x1p-52 : roundoff) * glm::abs(origin_)),
          is_double_(rays.origins.is_double() && rays.directions.is_double()),
          ground_(rays.hit_ground ? GroundPlane::of(device.scene()) : std::nullopt) {}

    const dvec3& origin_error() const { return origin_error_; }

    void fill(const RayStream::Piece& piece) {
        const size_t blocks = (piece.rays.size() + block - 1) / block;
        is_changed_.at(piece.slot).assign(blocks, 0);
        for_each_block(piece.rays.size(), block, [&](size_t begin, size_t end) {
            bool is_changed = false;
            for (size_t i = begin; i < end; ++i) is_changed |= condition(piece.first + i, piece.rays[i]) != dvec2(0, 1);
            is_changed_[piece.slot][begin / block] = is_changed;
        });
    }

    double distance_of(const RayStream::Piece& piece, size_t index, float t) const {
        if (is_changed_[piece.slot][index / block] == 0) return t;
        shared::RayRecord unused{};
        const dvec2 change = condition(piece.first + index, unused);
        return (change.x + t) / change.y;
    }

    /// The t and the uv at which the ray hits the ground, if that is before `t_limit`.
    std::optional<std::pair<double, dvec2>> ground_hit(size_t row, double t_limit) const {
        return ground_ ? intersect_ground(*ground_, row, t_limit) : std::nullopt;
    }

private:
    std::optional<std::pair<double, dvec2>> intersect_ground(const GroundPlane& ground, size_t row,
                                                             double t_limit) const {
        const dvec3 start = rays_.origins.vector(row);
        const dvec3 direction = rays_.directions.vector(row);
        const dvec2 range(rays_.t_min.number(row), std::min(rays_.t_max.number(row), t_limit));
        const std::optional<double> t = ground.intersect(start, direction, range, origin_error_);
        if (!t) return std::nullopt;
        return std::pair(*t, ground.uv_of(start + *t * direction));
    }

    /// Returns how far the origin was advanced, in multiples of the new direction, and the ratio of the old direction's
    /// length to the new one's. A degenerate ray gets no length, and so misses.
    dvec2 condition(size_t row, shared::RayRecord& record) const {
        dvec3 start = rays_.origins.vector(row);
        dvec3 direction = rays_.directions.vector(row);
        dvec2 range(rays_.t_min.number(row), rays_.t_max.number(row));
        const double longest = std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
        const dvec3 to_center = center_ - start;
        const double distance_squared = glm::dot(to_center, to_center);
        if (range.x < 0) rays_.t_min.refuse(row, "is negative");
        if (!(distance_squared < 1e60 && std::isfinite(direction.x + direction.y + direction.z) &&
              std::isnormal(longest) && range.x < range.y)) {
            record = {vec4(0), vec4(0, 0, 1, 0)};
            return {0, 1};
        }

        // The kernels square the direction, so keep its length near 1. Scaling by a power of two is exact.
        dvec2 change(0, longest >= 0.25 && longest <= 4 ? 1 : power_of_two_below(longest));
        if (change.y != 1) direction *= 1 / change.y;
        // Advance a distant origin to the scene, or single precision would blur the whole scene.
        if (distance_squared > 64 * size_ * size_ && glm::dot(to_center, direction) > size_ * glm::length(direction)) {
            change.x = glm::dot(to_center, direction) / glm::dot(direction, direction) - size_ / glm::length(direction);
            start += change.x * direction;
            if (is_double_) {
                // The kernel takes a negative t_min as the length over which a rounded direction has strayed.
                range.x = std::max(range.x, change.x / change.y);
            } else {
                // A limit may be the t of a hit, rounded to a float.
                range *= dvec2(1 + 2 * roundoff, 1 - 2 * roundoff);
            }
        }
        const dvec2 own = range * change.y - change.x;
        record = {vec4(start - origin_, own.x), vec4(direction, own.y)};
        return change;
    }

    const RayArrays& rays_;
    dvec3 origin_;
    dvec3 center_;
    double size_;
    dvec3 origin_error_;
    bool is_double_;
    std::optional<GroundPlane> ground_;
    std::array<std::vector<uint8_t>, 2> is_changed_;  ///< for each slot and block, whether any ray was changed
};

/// `take` is called with the conditioner, a batch of rays and an index into it.
template <class Take>
void stream_rays(RayStream& stream, const RenderDevice& device, const RayArrays& rays, RayQuery query, Control& control,
                 const Take& take) {
    RayConditioner conditioner(device, rays);
    const size_t count = rays.origins.count();
    stream.trace(
        count, query, conditioner.origin_error(), [&](const RayStream::Piece& piece) { conditioner.fill(piece); },
        [&](const RayStream::Piece& piece) {
            for_each_block(piece.rays.size(), block, [&](size_t begin, size_t end) {
                for (size_t i = begin; i < end; ++i) take(conditioner, piece, i);
            });
            control.report(static_cast<double>(piece.first + piece.rays.size()) / static_cast<double>(count));
        });
}

/// The sphere that a primitive index stands for, or null for a triangle.
const Sphere* sphere_of(const Scene& scene, int32_t primitive) {
    const size_t triangles = scene.geometry->triangles.size();
    return primitive >= 0 && static_cast<size_t>(primitive) >= triangles ? &scene.spheres[primitive - triangles]
                                                                         : nullptr;
}

/// A hit's position, and its geometric normal, which is not normalised.
std::pair<dvec3, dvec3> surface_of(const Scene& scene, const Pose& pose, int32_t primitive,
                                   std::optional<uint32_t> instance, const dvec2& uv) {
    if (const Sphere* stored = sphere_of(scene, primitive)) {
        const Sphere sphere = edited(*stored, scene.objects[stored->object]);
        const dvec2 angles = full_turn * uv;
        const dvec3 normal(std::cos(angles.x) * std::sin(angles.y), std::sin(angles.x) * std::sin(angles.y),
                           std::cos(angles.y));
        return {sphere.center + sphere.radius * normal, normal};
    }
    const auto [a, b, c] = corners_of(scene, pose, static_cast<uint32_t>(primitive), instance);
    // Rounding can put the barycentrics beyond the far edge, and so behind the face that meets it there.
    const dvec2 inside = uv / std::max(uv.x + uv.y, 1.0);
    return {a + inside.x * (b - a) + inside.y * (c - a), glm::cross(b - a, c - a)};
}

}  // namespace

void cast_rays(RayStream& stream, const RenderDevice& device, const RayArrays& rays, const HitArrays& hits,
               Control& control) {
    const Scene& scene = device.scene();
    stream_rays(stream, device, rays, RayQuery::nearest, control,
                [&](const RayConditioner& conditioner, const RayStream::Piece& piece, size_t i) {
                    shared::Hit hit = piece.hit(i);
                    if (const Sphere* sphere = sphere_of(scene, hit.primitive)) {
                        const dvec3 out = scene.geometry->origin -
                                          edited(*sphere, scene.objects[sphere->object]).center +
                                          dvec3(piece.rays[i].origin) + double{hit.t} * dvec3(piece.rays[i].direction);
                        hit.u = static_cast<float>(std::atan2(out.y, out.x) / full_turn);
                        hit.v = static_cast<float>(std::atan2(std::hypot(out.x, out.y), out.z) / full_turn);
                    }
                    const size_t row = piece.first + i;
                    double t = conditioner.distance_of(piece, i, hit.t);
                    if (const auto ground = conditioner.ground_hit(row, t)) {
                        t = ground->first;
                        const vec2 uv = ground->second;
                        hit = {.u = uv.x, .v = uv.y, .primitive = GROUND, .instance = NO_INSTANCE};
                    }
                    if (rays.origins.is_double()) {
                        static_cast<double*>(hits.t)[row] = t;
                    } else {
                        static_cast<float*>(hits.t)[row] = static_cast<float>(t);
                    }
                    hits.uv[row] = {hit.u, hit.v};
                    hits.stored[row] = hit.primitive;
                    if (hits.instance != nullptr) hits.instance[row] = hit.instance;
                });
}

void find_occluded(RayStream& stream, const RenderDevice& device, const RayArrays& rays, bool* occluded,
                   Control& control) {
    stream_rays(stream, device, rays, RayQuery::any_blocker, control,
                [&](const RayConditioner& conditioner, const RayStream::Piece& piece, size_t i) {
                    const size_t row = piece.first + i;
                    occluded[row] = piece.hit(i).primitive >= 0 || conditioner.ground_hit(row, HUGE_VAL).has_value();
                });
}

void describe_hits(const Scene& scene, const HitArrays& hits, size_t count, HitField field, void* out) {
    const Pose pose(scene);
    const std::optional<GroundPlane> ground = GroundPlane::of(scene);
    for_each_index(count, [&](size_t row) {
        const int32_t primitive = hits.stored[row];
        const bool is_miss = primitive < 0;
        const bool is_ground = ground && primitive == GROUND;
        const std::optional<uint32_t> instance =
            hits.instance != nullptr ? stored_instance(*scene.geometry, hits.instance[row]) : std::nullopt;
        const auto surface = [&] {
            return is_ground ? std::pair(ground->point_at(hits.uv[row]), ground->normal())
                             : surface_of(scene, pose, primitive, instance, hits.uv[row]);
        };
        switch (field) {
            case HitField::object:
                static_cast<int32_t*>(out)[row] =
                    is_miss || is_ground ? -1 : static_cast<int32_t>(part_of(scene, primitive, instance).object);
                break;
            case HitField::primitive:
                static_cast<int64_t*>(out)[row] =
                    is_miss || is_ground ? -1
                                         : static_cast<int64_t>(number_in_file(*scene.geometry, primitive, instance));
                break;
            case HitField::normal:
                static_cast<vec3*>(out)[row] = is_miss ? dvec3(0) : glm::normalize(surface().second);
                break;
            case HitField::position: static_cast<dvec3*>(out)[row] = is_miss ? dvec3(NAN) : surface().first; break;
        }
    });
}

}  // namespace gnomon::python
