#include "engine/render/audit/illumination.h"

#include <algorithm>

#include "engine/render/device/frame_setup.h"

namespace gnomon {
namespace {

constexpr size_t ambient_rays = 8;
/// The light from the ground or from a room's walls, as a share of the sky's.
constexpr double bounced_share = 0.2;

}  // namespace

Illumination::Illumination(const Caster& caster, const Lighting& lighting, const dvec3& eye, double scene_size)
    : caster_(caster), zenith_(lighting.zenith), eye_(eye), room_size_(0.02 * scene_size) {
    for (const Light& light : lighting.lights)
        lights_.push_back(device_light(light, lighting.zenith, caster.scene().geometry->origin));
    const Environment& environment = lighting.environment;
    const double color = environment.kind == EnvironmentKind::uniform ? luminance(environment.color) : 1;
    ambient_ = std::max(color * environment.intensity, 1e-3);
}

Incidence Illumination::incidence(size_t light, const dvec3& position) const {
    const shared::Light& source = lights_[light];
    const double power = luminance(source.power);
    if (source.kind == LIGHT_SUN) return {light, dvec3(source.direction), HUGE_VAL, source.cos_outer < 1 ? power : 0};
    const dvec3 to_light = dvec3(source.position) + caster_.scene().geometry->origin - position;
    const double distance = glm::length(to_light);
    if (!(distance > 0)) return {light, zenith_, 0};
    const double cosine = -glm::dot(to_light, dvec3(source.direction)) / distance;
    double falloff = 1;
    if (source.kind == LIGHT_RECTANGLE) falloff = std::max(cosine, 0.0);
    if (source.kind == LIGHT_SPOT) falloff = cosine > source.cos_outer ? 1 : 0;
    // Close to a lamp, one sample would outweigh a whole room.
    const double spread = std::max(distance, room_size_);
    const double radius = source.kind == LIGHT_SPHERE ? source.size : 0;
    return {light, to_light / distance, 0.999 * std::max(distance - radius, 0.0), falloff * power / (spread * spread)};
}

std::array<Incidence, 3> Illumination::strongest_at(const dvec3& position, const dvec3& normal) const {
    std::array<Incidence, 3> strongest{};
    for (size_t light = 0; light < lights_.size(); ++light) {
        Incidence next = incidence(light, position);
        if (glm::dot(next.direction, normal) < 0) continue;
        for (Incidence& kept : strongest) {
            if (next.irradiance > kept.irradiance) std::swap(next, kept);
        }
    }
    return strongest;
}

bool Illumination::is_open(const Contact& contact) const {
    return !contact.is_hit() || (!contact.is_back && contact.distance > room_size_);
}

std::vector<LightAtPoint> Illumination::at(std::span<const SamplePoint> points) const {
    std::vector<LightAtPoint> found(points.size());
    std::vector<std::array<Incidence, 3>> lights(points.size());
    const auto ambient_direction = [&](size_t point, size_t ray) {
        return cosine_direction(points[point].normal, ray, ambient_rays, point);
    };
    caster_.cast(
        points.size(), ambient_rays,
        [&](size_t point, size_t ray) { return points[point].toward(ambient_direction(point, ray)); },
        [&](size_t point, std::span<const Contact> contacts) {
            lights[point] = strongest_at(points[point].position, points[point].normal);
            // From inside a solid, rays also hit the floor that it stands on.
            const bool is_in_solid = std::ranges::count_if(contacts, &Contact::is_back) > 1;
            for (size_t ray = 0; ray < ambient_rays; ++ray) {
                if (!is_open(contacts[ray]) || (is_in_solid && contacts[ray].is_hit())) continue;
                const bool is_sky = !contacts[ray].is_hit() && glm::dot(ambient_direction(point, ray), zenith_) > 0;
                found[point].openness += 1.0 / ambient_rays;
                found[point].irradiance += (is_sky ? 1 : bounced_share) * ambient_ / ambient_rays;
            }
        });
    constexpr size_t eye_ray = 3;
    caster_.cast(
        points.size(), eye_ray + 1,
        [&](size_t point, size_t ray) {
            if (ray == eye_ray) return points[point].to(eye_);
            const Incidence& light = lights[point].at(ray);
            return light.irradiance > 0 ? points[point].toward(light.direction, light.distance) : RaySegment();
        },
        [&](size_t point, std::span<const Contact> contacts) {
            if (points[point].to(eye_).is_clear(contacts[eye_ray])) found[point].openness = 1;
            for (size_t ray = 0; ray < eye_ray; ++ray) {
                const Incidence& light = lights[point].at(ray);
                if (light.irradiance * contacts[ray].transmittance > 0) found[point].openness = 1;
                found[point].irradiance +=
                    light.irradiance * contacts[ray].transmittance * glm::dot(light.direction, points[point].normal);
            }
        });
    return found;
}

}  // namespace gnomon
