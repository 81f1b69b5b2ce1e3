#include "engine/render/study/survey.h"

#include <numbers>

#include "engine/scene/units.h"
#include "engine/study/triangles.h"

namespace gnomon {

Survey::Survey(RenderDevice& device, const Settings& settings, Meter meter)
    : device_(device),
      meter_(std::move(meter)),
      start_of_(device, settings),
      up_(glm::normalize(settings.lighting.zenith)),
      metre_(1 / metres_in(unit_of(device.scene(), settings))),
      knows_unit_(unit_of(device.scene(), settings) != Unit::unknown) {}

std::vector<Exposure> Survey::exposures(std::span<const Sensor> sensors) const {
    if (sensors.empty()) return {};
    constexpr int patches = 96;
    std::vector<SkySource> sources;
    for (int i = 0; i < patches; ++i) {
        sources.push_back({.direction = sky_direction(i * std::numbers::phi, (i + 0.5) / patches, up_),
                           .hours = 1.0 / patches,
                           .sky = 2.0 / patches});
    }
    // Every wall faces one of these directions around the zenith, even in a narrow light well.
    for (const double turns : {0.1, 0.35, 0.6, 0.85})
        sources.push_back({.direction = sky_direction(turns, 0.9998, up_), .hours = 1e-4, .beam = 1});
    std::vector<Exposure> all;
    all.reserve(sensors.size());
    // In pieces, the readings reuse their memory.
    constexpr size_t piece = 1U << 17U;
    for (size_t first = 0; first < sensors.size(); first += piece) {
        for (const Reading& reading : meter_(sensors.subspan(first, std::min(piece, sensors.size() - first)), sources))
            all.push_back({reading.hours, reading.sky, reading.beam > 0});
    }
    return all;
}

shared::RayRecord Survey::ray(const Sensor& from, const dvec3& direction) const {
    return {vec4(start_of_(from.position, from.normal), 0), vec4(direction, HUGE_VALF)};
}

shared::RayRecord Survey::slanted_ray(const Sensor& from, size_t index, double slope) const {
    constexpr double golden_angle = 2.39996;
    const double angle = golden_angle * static_cast<double>(index);
    const Axes axes = world_axes(from.normal);
    return ray(from, glm::normalize(axes.up + slope * (std::cos(angle) * axes.right + std::sin(angle) * axes.forward)));
}

std::vector<Neighbour> Survey::cast(std::span<const shared::RayRecord> rays) const {
    const Scene& scene = device_.scene();
    const std::vector<shared::Hit> hits = device_.trace(rays, RayQuery::nearest_blocker);
    std::vector<Neighbour> all(hits.size());
    for (size_t i = 0; i < hits.size(); ++i) {
        const shared::Hit& hit = hits[i];
        if (hit.primitive < 0) continue;
        const std::optional<uint32_t> instance = stored_instance(*scene.geometry, hit.instance);
        Neighbour& found = all[i];
        found.distance = hit.t;
        found.position = scene.geometry->origin + dvec3(rays[i].origin) + found.distance * dvec3(rays[i].direction);
        found.object = part_of(scene, hit.primitive, instance).object;
        if (std::cmp_greater_equal(hit.primitive, scene.geometry->triangles.size())) continue;
        const Triangle corners = corners_of(scene, device_.device_scene().pose(), hit.primitive, instance);
        found.normal = glm::normalize(area_vector(corners));
        found.size = longest_edge(corners);
        found.is_back = glm::dot(found.normal, dvec3(rays[i].direction)) > 0;
    }
    return all;
}

std::vector<size_t> spread_over(std::span<const Sensor> sensors, uint32_t Sensor::*group, double count) {
    std::vector<double> areas;
    for (const Sensor& sensor : sensors) {
        areas.resize(std::max<size_t>(areas.size(), sensor.*group + 1));
        areas[sensor.*group] += sensor.area;
    }
    std::vector<double> passed(areas.size(), 0.5);
    std::vector<size_t> picked;
    for (size_t i = 0; i < sensors.size(); ++i) {
        double& covered = passed[sensors[i].*group];
        const double before = std::exchange(covered, covered + count * sensors[i].area / areas[sensors[i].*group]);
        if (std::floor(before) != std::floor(covered)) picked.push_back(i);
    }
    return picked;
}

std::vector<Sensor> lifted_onto_surfaces(const Survey& survey, std::vector<Sensor> points) {
    std::vector<shared::RayRecord> rays;
    rays.reserve(points.size());
    for (const Sensor& point : points) {
        rays.push_back(survey.ray(point, point.normal));
        rays.back().direction.w = static_cast<float>(survey.knows_unit() ? survey.metre() / 1000 : 0.5);
    }
    const std::vector<Neighbour> ahead = survey.cast(rays);
    for (size_t i = 0; i < points.size(); ++i) {
        const dvec3 normal = points[i].normal;
        if (ahead[i].distance < ahead[i].size / 2000 && std::abs(glm::dot(ahead[i].normal, normal)) > 0.9)
            points[i].position = ahead[i].position;
    }
    return points;
}

}  // namespace gnomon
