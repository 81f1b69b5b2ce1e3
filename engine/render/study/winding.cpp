#include "engine/render/study/winding.h"

#include <algorithm>

namespace gnomon {
namespace {

/// Sums over some sensors, weighted by area.
struct AreaSums {
    double area = 0;
    double open = 0;
    double sky = 0;
    dvec3 normal{0};
    dvec3 position{0};

    void add(const Sensor& sensor, const Exposure& exposure) {
        area += sensor.area;
        open += sensor.area * exposure.open;
        sky += sensor.area * exposure.sky;
        normal += dvec3(sensor.area * sensor.normal);
        position += double{sensor.area} * sensor.position;
    }
};

struct Face {
    AreaSums front;
    AreaSums back;  ///< only of the few sensors that were tested
    // These count the rays cast from the front of the tested sensors.
    int rays = 0;
    int back_face_hits = 0;
    int room_hits = 0;
    uint32_t name = 0;
    bool has_twin = false;
};

/// Marks the faces that lie back to back with another, as in a model that doubles every face, or a sheet of metal.
void mark_twins(std::vector<Face>& faces, double tolerance) {
    const auto centre = [](const Face& face) { return face.front.position / face.front.area; };
    constexpr dvec3 skew(0.48, 0.6, 0.64);
    std::vector<std::pair<double, Face*>> sorted;
    for (Face& face : faces) {
        if (face.front.area > 0) sorted.emplace_back(glm::dot(centre(face), skew), &face);
    }
    std::sort(sorted.begin(), sorted.end());
    for (auto one = sorted.begin(); one != sorted.end(); ++one) {
        for (auto other = one + 1; other != sorted.end() && other->first < one->first + tolerance; ++other) {
            Face& a = *one->second;
            Face& b = *other->second;
            if (a.name == b.name && glm::length(a.front.normal + b.front.normal) < 0.01 * a.front.area &&
                glm::distance(centre(a), centre(b)) < tolerance)
                a.has_twin = b.has_twin = true;
        }
    }
}

/// Counts the rays that hit a room's wall or ceiling, which is the front of a sheet that is not very close. A face is
/// a sheet unless the next one behind it is a back face.
void cast_front_rays(const Survey& survey, std::span<const Sensor> some, std::vector<Face>& faces) {
    constexpr std::array slopes{0.5, 3.0, 10.0, 0.5, 3.0, 10.0};
    std::vector<shared::RayRecord> rays;
    for (const Sensor& sensor : some) {
        for (const double slope : slopes) rays.push_back(survey.slanted_ray(sensor, rays.size(), slope));
    }
    const std::vector<Neighbour> first = survey.cast(rays);
    for (size_t i = 0; i < rays.size(); ++i) {
        if (std::isfinite(first[i].distance)) rays[i].origin.w = static_cast<float>(1.0001 * first[i].distance);
    }
    const std::vector<Neighbour> second = survey.cast(rays);
    for (size_t i = 0; i < rays.size(); ++i) {
        const Sensor& sensor = some[i / slopes.size()];
        const Neighbour& hit = first[i];
        Face& face = faces[sensor.face];
        ++face.rays;
        if (hit.is_back) ++face.back_face_hits;
        if (!std::isfinite(hit.distance) || hit.is_back || second[i].is_back) continue;
        if (glm::dot(hit.normal, survey.up()) < 0.7 && hit.distance > sensor.face_width / 6) ++face.room_hits;
    }
}

}  // namespace

void turn_flipped_faces(const Survey& survey, Sensors& grid, std::vector<Exposure>& exposures) {
    std::vector<Face> faces;
    std::vector<AreaSums> objects(grid.names.size());
    for (size_t i = 0; i < grid.all.size(); ++i) {
        const Sensor& sensor = grid.all[i];
        faces.resize(std::max<size_t>(faces.size(), sensor.face + 1));
        faces[sensor.face].front.add(sensor, exposures[i]);
        faces[sensor.face].name = sensor.name;
        objects[sensor.name].add(sensor, exposures[i]);
    }
    mark_twins(faces, survey.metre() / 500);
    std::vector<Sensor> some;
    for (const size_t index : spread_over(grid.all, &Sensor::face, 12)) {
        const Face& face = faces[grid.all[index].face];
        const AreaSums& front = face.front;
        if (face.has_twin) continue;
        if (front.open < 0.1 * front.area || glm::dot(front.normal, survey.up()) < -0.1 * front.area)
            some.push_back(grid.all[index]);
    }
    std::vector<Sensor> backs(some.size());
    std::transform(some.begin(), some.end(), backs.begin(), flipped);
    const std::vector<Exposure> behind = survey.exposures(backs);
    for (size_t i = 0; i < backs.size(); ++i) faces[backs[i].face].back.add(backs[i], behind[i]);
    std::erase_if(some, [&](const Sensor& sensor) {
        const Face& face = faces[sensor.face];
        return face.back.open / face.back.area < 0.05 + 1.2 * face.front.open / face.front.area;
    });
    cast_front_rays(survey, some, faces);

    backs.clear();
    for (Sensor& sensor : grid.all) {
        const Face& face = faces[sensor.face];
        const AreaSums& object = objects[sensor.name];
        const bool is_in_dark_shell = object.sky == 0 && glm::length(object.normal) < 0.6 * object.area;
        const bool is_in_room = face.room_hits > 0.4 * face.rays && 4 * face.back_face_hits <= face.rays;
        sensor.is_flipped = face.rays > 0 && (is_in_dark_shell || !is_in_room);
        if (sensor.is_flipped) backs.push_back(sensor = flipped(sensor));
    }
    const std::vector<Exposure> turned = survey.exposures(backs);
    for (size_t i = 0, next = 0; i < grid.all.size(); ++i) {
        if (grid.all[i].is_flipped) exposures[i] = turned[next++];
    }
}

}  // namespace gnomon
