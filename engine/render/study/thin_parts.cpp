#include "engine/render/study/thin_parts.h"

#include <algorithm>

namespace gnomon {
namespace {

/// In metres: a thick wall, or a window with its sills.
constexpr double max_thickness = 0.75;

class SideFinder {
public:
    SideFinder(const Survey& survey, const Sensors& grid, std::span<const Exposure> exposures, const dvec3& preferred)
        : survey_(survey), grid_(grid), exposures_(exposures), preferred_(preferred) {}

    PartSides find() const {
        const std::vector<double> thicknesses = typical_thicknesses();
        PartSides sides{std::vector(grid_.all.size(), PartSide::main), {}};
        for (size_t name = 0; name < thicknesses.size(); ++name)
            sides.is_plate.push_back(is_plate(grid_.shapes[name], thicknesses[name]));
        std::vector<size_t> on_plates;
        std::vector<size_t> on_shells;
        for (size_t i = 0; i < grid_.all.size(); ++i) {
            const uint32_t name = grid_.all[i].name;
            if (sides.is_plate[name] || thicknesses[name] > 0)
                (sides.is_plate[name] ? on_plates : on_shells).push_back(i);
        }
        sort_plates(on_plates, sides.of_sensors);
        sort_shells(on_shells, thicknesses, sides.of_sensors);
        return sides;
    }

private:
    /// Open sky decides. Indoors the sky behind glass does, and in the dark the preferred direction.
    double openness(const Sensor& sensor, const Exposure& exposure) const {
        return sensor.area * (exposure.open + 0.1 * exposure.sky + 1e-5) *
               (1 + 0.1 * glm::dot(dvec3(sensor.normal), preferred_));
    }

    /// For each of those sensors, the opposite face of its own object, if the part between them is thin.
    std::vector<std::optional<Neighbour>> opposites(std::span<const size_t> indices) const {
        std::vector<shared::RayRecord> rays;
        for (const size_t i : indices) rays.push_back(survey_.ray(flipped(grid_.all[i]), -grid_.all[i].normal));
        std::vector<std::optional<Neighbour>> all;
        for (const Neighbour& hit : survey_.cast(rays)) {
            const Sensor& sensor = grid_.all[indices[all.size()]];
            const ObjectShape& shape = grid_.shapes[sensor.name];
            const double limit =
                std::max(std::min(max_thickness * survey_.metre(), std::max(sensor.face_width / 2.0, shape.width / 20)),
                         survey_.knows_unit() ? 0 : sensor.face_width / 12.0);
            const bool is_parallel = std::abs(glm::dot(hit.normal, dvec3(sensor.normal))) > 0.9;
            all.push_back(hit.object == shape.object && is_parallel && hit.distance < limit ? std::optional(hit)
                                                                                            : std::nullopt);
        }
        return all;
    }

    /// For each name, the median thickness of its thin parts, or 0 if those are under a quarter of its surface.
    std::vector<double> typical_thicknesses() const {
        const std::vector<size_t> some = spread_over(grid_.all, &Sensor::name, 32);
        const std::vector<std::optional<Neighbour>> found = opposites(some);
        std::vector<std::vector<double>> samples(grid_.names.size());
        std::vector<size_t> tested(samples.size());
        for (size_t i = 0; i < some.size(); ++i) {
            const uint32_t name = grid_.all[some[i]].name;
            ++tested[name];
            if (const std::optional<Neighbour>& opposite = found[i]) samples[name].push_back(opposite->distance);
        }
        std::vector<double> medians;
        for (std::vector<double>& own : samples) {
            std::sort(own.begin(), own.end());
            medians.push_back(4 * own.size() > tested[medians.size()] ? own[own.size() / 2] : 0);
        }
        return medians;
    }

    bool is_plate(const ObjectShape& shape, double thickness) const {
        const bool is_flat = shape.depth < shape.width / 6;
        if (shape.depth <= max_thickness * survey_.metre())
            return is_flat || (thickness > 0 && shape.depth < 0.75 * shape.width);
        return !survey_.knows_unit() && is_flat && shape.depth < 4 * thickness;
    }

    /// A plate has one main side, however many solids it is made of. All that faces across its axis is rim.
    void sort_plates(std::span<const size_t> indices, std::vector<PartSide>& sides) const {
        const auto sign_of = [&](const Sensor& sensor) {
            const double cosine = glm::dot(dvec3(sensor.normal), grid_.shapes[sensor.name].axis);
            return std::abs(cosine) < 0.5 ? 0 : std::copysign(1.0, cosine);
        };
        std::vector<double> leads(grid_.names.size());
        for (const size_t i : indices)
            leads[grid_.all[i].name] += sign_of(grid_.all[i]) * openness(grid_.all[i], exposures_[i]);
        for (const size_t i : indices) {
            const double sign = sign_of(grid_.all[i]);
            sides[i] = sign == 0                                       ? PartSide::rim
                       : (sign > 0) == (leads[grid_.all[i].name] >= 0) ? PartSide::main
                                                                       : PartSide::reverse;
        }
    }

    /// A shell, such as a folded roof or the walls of a house, compares each thin face with the one opposite.
    void sort_shells(std::span<const size_t> indices, std::span<const double> thicknesses,
                     std::vector<PartSide>& sides) const {
        const std::vector<std::optional<Neighbour>> found = opposites(indices);
        std::vector<size_t> thin;
        std::vector<Sensor> reverses;
        for (size_t i = 0; i < indices.size(); ++i) {
            const Sensor& sensor = grid_.all[indices[i]];
            if (const std::optional<Neighbour>& opposite = found[i]) {
                thin.push_back(indices[i]);
                reverses.push_back(flipped(sensor));
                reverses.back().position = opposite->position;
            } else if (sensor.face_width < 2 * thicknesses[sensor.name]) {
                sides[indices[i]] = PartSide::rim;
            }
        }
        const std::vector<Exposure> behind = survey_.exposures(reverses);
        std::vector<double> leads;
        std::map<uint32_t, double> leads_of_faces;
        for (size_t i = 0; i < thin.size(); ++i) {
            const Sensor& sensor = grid_.all[thin[i]];
            leads.push_back(openness(sensor, exposures_[thin[i]]) - openness(reverses[i], behind[i]));
            leads_of_faces[sensor.face] += leads.back();
        }
        for (size_t i = 0; i < thin.size(); ++i) {
            const Sensor& sensor = grid_.all[thin[i]];
            if ((sensor.is_shared ? leads[i] : leads_of_faces[sensor.face]) < 0) sides[thin[i]] = PartSide::reverse;
        }
    }

    const Survey& survey_;
    const Sensors& grid_;
    std::span<const Exposure> exposures_;
    dvec3 preferred_;
};

}  // namespace

PartSides sides_of(const Survey& survey, const Sensors& grid, std::span<const Exposure> exposures,
                   const dvec3& preferred) {
    return SideFinder(survey, grid, exposures, preferred).find();
}

}  // namespace gnomon
