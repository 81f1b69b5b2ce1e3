#include "engine/render/study/winding.h"

#include <algorithm>

#include "engine/render/study/sensor_start.h"
#include "engine/study/triangles.h"

namespace gnomon {
namespace {

/// Sums over some sensors, weighted by area.
struct AreaSums {
    double area = 0;
    double sky = 0;
    dvec3 normal{0};

    void add(const Sensor& sensor, double own_sky) {
        area += sensor.area;
        sky += sensor.area * own_sky;
        normal += dvec3(sensor.area * sensor.normal);
    }
};

struct Face {
    AreaSums front;
    AreaSums back;  ///< only of the few sensors that were tested
    // These count the rays cast from the front of the tested sensors.
    int rays = 0;
    int back_face_hits = 0;
    int misses_or_near_hits = 0;  ///< rays that hit nothing, or something very close
};

/// Picks a few evenly spread sensors from each face that sees little sky or faces down.
std::vector<Sensor> suspects(const Sensors& grid, const std::vector<Face>& faces, const dvec3& up) {
    constexpr double tested_per_face = 16;
    std::vector<double> passed(faces.size());
    std::vector<Sensor> some;
    for (const Sensor& sensor : grid.all) {
        const AreaSums& front = faces[sensor.face].front;
        if (front.sky > 0.05 * front.area && glm::dot(front.normal, up) > -0.1 * front.area) continue;
        double& covered = passed[sensor.face];
        const double before = std::exchange(covered, covered + tested_per_face * sensor.area / front.area);
        if (std::floor(before + 0.5) != std::floor(covered + 0.5)) some.push_back(sensor);
    }
    return some;
}

void cast_front_rays(RenderDevice& device, const Settings& settings, std::span<const Sensor> some, double near,
                     std::vector<Face>& faces) {
    constexpr size_t rays_each = 6;
    const SensorStart start_of(device, settings);
    std::vector<shared::RayRecord> rays;
    for (const Sensor& sensor : some) {
        const Axes axes = world_axes(sensor.normal);
        for (size_t i = 0; i < rays_each; ++i) {
            // Successive rays are a golden angle apart, and cycle through three tilts.
            const double angle = 2.4 * static_cast<double>(rays.size());
            const dvec3 aside = std::cos(angle) * axes.right + std::sin(angle) * axes.forward;
            rays.push_back({vec4(start_of(sensor.position, sensor.normal), 0),
                            vec4(glm::normalize(axes.up + (0.3 + static_cast<double>(i % 3)) * aside), HUGE_VALF)});
        }
    }
    const Scene& scene = device.scene();
    const std::vector<shared::Hit> hits = device.trace(rays, RayQuery::nearest_blocker);
    for (size_t i = 0; i < hits.size(); ++i) {
        Face& face = faces[some[i / rays_each].face];
        ++face.rays;
        if (hits[i].primitive < 0 || hits[i].t < near) ++face.misses_or_near_hits;
        if (hits[i].primitive < 0 || std::cmp_greater_equal(hits[i].primitive, scene.geometry->triangles.size()))
            continue;
        const Triangle hit_triangle = corners_of(scene, device.device_scene().pose(), hits[i].primitive,
                                                 stored_instance(*scene.geometry, hits[i].instance));
        if (glm::dot(area_vector(hit_triangle), dvec3(rays[i].direction)) > 0) ++face.back_face_hits;
    }
}

}  // namespace

std::vector<size_t> sensors_on_flipped_faces(RenderDevice& device, const Settings& settings, const Sensors& grid,
                                             std::span<const Reading> readings, const SkyMeter& measure) {
    const dvec3 up = glm::normalize(settings.lighting.zenith);
    std::vector<Face> faces;
    std::vector<AreaSums> objects(grid.names.size());
    for (size_t i = 0; i < grid.all.size(); ++i) {
        const Sensor& sensor = grid.all[i];
        faces.resize(std::max<size_t>(faces.size(), sensor.face + 1));
        faces[sensor.face].front.add(sensor, readings[i].sky);
        objects[sensor.name].add(sensor, readings[i].sky);
    }
    std::vector<Sensor> some = suspects(grid, faces, up);
    if (some.empty()) return {};
    std::vector<Sensor> backs(some.size());
    std::transform(some.begin(), some.end(), backs.begin(), flipped);
    const std::vector<Reading> behind = measure(backs);
    for (size_t i = 0; i < backs.size(); ++i) faces[backs[i].face].back.add(backs[i], behind[i].sky);
    std::erase_if(some, [&](const Sensor& sensor) {
        const Face& face = faces[sensor.face];
        return face.back.sky / face.back.area < 0.02 + 2 * face.front.sky / face.front.area;
    });
    cast_front_rays(device, settings, some, grid.spacing / 2, faces);

    std::vector<size_t> wrong;
    for (size_t i = 0; i < grid.all.size(); ++i) {
        const Face& face = faces[grid.all[i].face];
        const AreaSums& object = objects[grid.all[i].name];
        const bool looks_down_at_nothing =
            glm::dot(face.front.normal, up) < -0.1 * face.front.area && 2 * face.misses_or_near_hits > face.rays;
        const bool is_in_dark_shell = object.sky == 0 && glm::length(object.normal) < 0.6 * object.area;
        if (face.rays > 0 && (4 * face.back_face_hits > face.rays || looks_down_at_nothing || is_in_dark_shell))
            wrong.push_back(i);
    }
    return wrong;
}

}  // namespace gnomon
