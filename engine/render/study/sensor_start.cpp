#include "engine/render/study/sensor_start.h"

#include "engine/scene/units.h"

namespace gnomon {

SensorStart::SensorStart(const RenderDevice& device, const Settings& settings)
    : origin_(device.scene().geometry->origin),
      extent_(glm::max(device.bounds().max - device.bounds().min, 0.0)),
      millimetre_(1e-3 / metres_in(unit_of(device.scene(), settings))) {
    // The sideways offset is parallel to no usual wall. It also points up, so that a point at the foot of a wall stays
    // above the ground.
    const Axes world = world_axes(settings.lighting.zenith);
    aside_ = world.up + 0.53 * world.right + 0.31 * world.forward;
}

vec3 SensorStart::operator()(const dvec3& position, const dvec3& normal) const {
    constexpr double rounding = 0x1p-19;
    const dvec3 own = position - origin_;
    const auto step = [&](const dvec3& way) {
        // The plane of a large triangle has a rounding error too. The scene's extent bounds that error, but a stray
        // part can inflate the extent, so the bound is capped.
        const double of_plane = std::min(rounding * glm::dot(glm::abs(way), extent_), 10 * millimetre_);
        const double of_point = rounding * glm::dot(glm::abs(way), glm::abs(own));
        return way * std::max({std::min(millimetre_, 1e-4 * glm::length(extent_)), of_plane, of_point});
    };
    return own + step(normal) + step(aside_ - glm::dot(aside_, normal) * normal);
}

}  // namespace gnomon
