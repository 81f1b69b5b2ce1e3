#pragma once

#include "engine/render/audit/caster.h"
#include "engine/scene/light.h"
#include "kernels/common/frame_types.h"

namespace gnomon {

/// The light from one lamp or sun toward a point, if nothing is in the way.
struct Incidence {
    size_t light = 0;
    dvec3 direction{0};  ///< toward the light
    double distance = HUGE_VAL;
    double irradiance = 0;  ///< on a surface that faces it
};

/// The light on one side of a surface.
struct LightAtPoint {
    /// The share of directions that reach the sky or cross a room, or 1 if a light or the camera sees the point. It is
    /// 0 inside a solid.
    double openness = 0;
    double irradiance = 0;
};

/// A coarse estimate of direct light, by which the audit ranks faults and tells visible ones from buried ones.
class Illumination {
public:
    /// The caster must outlive this object.
    Illumination(const Caster& caster, const Lighting& lighting, const dvec3& eye, double scene_size);

    /// The few lights that give a point the most, strongest first. Fewer have an irradiance of 0. With a normal, only
    /// the lights in front count.
    std::array<Incidence, 3> strongest_at(const dvec3& position, const dvec3& normal = dvec3(0)) const;
    Incidence incidence(size_t light, const dvec3& position) const;
    std::vector<LightAtPoint> at(std::span<const SamplePoint> points) const;

    /// Whether a ray that ends so has crossed open space.
    bool is_open(const Contact& contact) const;
    /// The irradiance from the whole environment. It is never 0, so that faults are ranked in an unlit scene too.
    double ambient() const { return ambient_; }

private:
    const Caster& caster_;
    std::vector<shared::Light> lights_;
    dvec3 zenith_;
    dvec3 eye_;
    double room_size_;
    double ambient_;
};

}  // namespace gnomon
