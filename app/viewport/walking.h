// A character controller that knows the scene only by rays.
#pragma once

#include "app/viewport/ray_caster.h"
#include "engine/scene/presentation.h"

namespace gnomon {

/// The walker's measures, in metres.
namespace body {

constexpr double eye_height = 1.65;
/// Under a lintel or a low ceiling the walker ducks, down to this eye height.
constexpr double min_eye_height = 1;
constexpr double radius = 0.25;
constexpr double step_height = 0.35;
constexpr double speed = 1.4;  ///< a second
/// The cosine of the steepest slope that can be walked on, which is 50°.
constexpr double min_slope_cosine = 0.64;

}  // namespace body

/// How the walker's world maps to the file's coordinates.
struct WalkSpace {
    dvec3 up{0, 1, 0};  ///< of unit length
    double metre = 1;   ///< in the file's units

    bool operator==(const WalkSpace&) const = default;
};

/// The length of a metre in the file's units. Without a unit it takes metres, centimetres or millimetres, whichever
/// makes the scene most like a building in size, and a scene too small for any of them counts as 10 m across.
double metre_in(Unit unit, const Bounds& scene);

/// A vertical cylinder that stands on floors, climbs steps, falls, and slides along walls.
///
/// Each step is planned from what the last one sensed. One batch of rays then both verifies the move and senses the
/// surroundings at its end. A move is made only if a ray along the eye's own path is clear, so however wrong the plan
/// is, the eye never passes through a surface.
class Walker {
public:
    /// It senses its surroundings in its first step.
    Walker(const WalkSpace& space, const dvec3& eye);

    /// Stands on the floor at that point, or as near as the walls allow. Empty if there is no room to stand.
    static std::optional<Walker> standing_at(const WalkSpace& space, const dvec3& floor, const RayCaster& cast);

    /// `velocity` is in metres a second, and its vertical part is ignored. A frame's time usually takes one step, and
    /// a walker at rest with no velocity casts no rays.
    void advance(const dvec3& velocity, double seconds, const RayCaster& cast);
    /// Makes it sense its surroundings again, as it must when the scene has changed.
    void wake() { is_at_rest_ = false; }

    const WalkSpace& space() const { return space_; }
    const dvec3& eye() const { return eye_; }
    /// The eye's height above the floor, in metres. It is infinite if there is no floor.
    double height_above_floor() const { return around_.floor; }
    bool is_at_rest() const { return is_at_rest_; }

private:
    /// A vertical plane that the body may approach by `gap`, which is negative if it is too close already.
    struct Contact {
        dvec3 normal;
        double gap;
    };
    /// Distances are in metres from the eye.
    struct Surroundings {
        double floor = HUGE_VAL;
        double ceiling = HUGE_VAL;
        double wall = HUGE_VAL;
        double stature = body::eye_height;  ///< the height above the feet at which the eye clears what lies ahead
        bool is_on_obstacle = false;        ///< whether something too high to step on lies straight below
        std::vector<Contact> contacts;
    };

    void step(const dvec3& stride, bool keeps_clear, double seconds, const RayCaster& cast);
    /// Applies gravity and stairs to the feet, and returns how far the eye should rise.
    double plan_rise(double seconds);
    /// The horizontal move nearest to `wish` that the contacts allow.
    dvec3 slide(const dvec3& wish) const;
    std::vector<QueryRay> sensing_rays(const dvec3& eye, double feet) const;
    /// The rays that the move must not be stopped by. The first follows the eye.
    std::vector<QueryRay> sweep_rays(const dvec3& stride, double rise) const;
    /// Columns of rays that look for lintels in the way, each from the lowest up.
    std::vector<QueryRay> lintel_rays(const dvec3& eye, double feet, const dvec3& stride) const;
    Surroundings surroundings_from(std::span<const QueryRay> rays, std::span<const QueryHit> hits, double feet) const;
    void add_walls(std::span<const QueryRay> rays, std::span<const QueryHit> hits, Surroundings& around) const;
    bool may_enter(const Surroundings& there, double rise) const;
    dvec3 horizontal(const dvec3& vector) const { return vector - glm::dot(vector, space_.up) * space_.up; }

    WalkSpace space_;
    dvec3 eye_;
    double feet_ = body::eye_height;  ///< in metres below the eye, which eases after them on stairs
    double fall_speed_ = 0;
    Surroundings around_;
    bool is_at_rest_ = false;
};

/// `count` horizontal unit vectors at equal angles.
std::vector<dvec3> compass_rose(const dvec3& up, size_t count);

}  // namespace gnomon
