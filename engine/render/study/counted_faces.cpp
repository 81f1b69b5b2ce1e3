#include "engine/render/study/counted_faces.h"

#include <algorithm>

#include "engine/render/study/thin_parts.h"
#include "engine/render/study/winding.h"
#include "engine/scene/framing.h"
#include "engine/support/error.h"

namespace gnomon {
namespace {

/// From the most open to the least. Of an object's sensors, only those in its most open enclosure count.
enum class Enclosure : uint8_t { outdoors, covered, indoors, buried };

/// The open sky from which a face is plainly out of doors.
constexpr double plainly_open = 0.15;

/// Sums over the sensors of one face, or of one side of a plate.
struct RegionSums {
    double area = 0;  ///< without what is buried
    // These are over the sensors that see open sky.
    double exposed_area = 0;
    double open = 0;
    double unroofed_area = 0;

    /// A face that sees only a little sky through an opening is indoors. So is a floor whose fringe sticks out.
    bool is_outdoors() const {
        return exposed_area > 0.1 * area && (open > 0.1 * exposed_area || unroofed_area > exposed_area / 2);
    }
    /// Whether what sees no sky is walled off from the rest, as the ground under a house is, and not just the darker
    /// end of a dim face.
    bool is_sharply_divided() const { return open >= plainly_open * exposed_area; }
};

/// A wall under eaves or a balcony sees little sky or none, and yet is outdoors. Raises the exposure of each steep
/// sensor that looks out level, or a little down, at places under the open sky.
void open_sheltered_walls(const Survey& survey, const Sensors& grid, std::vector<Exposure>& exposures) {
    constexpr std::array<dvec2, 5> slopes{{{0, 0}, {-0.8, 0}, {0.8, 0}, {-0.3, -0.5}, {0.3, -0.5}}};
    std::vector<size_t> dim;
    std::vector<shared::RayRecord> rays;
    for (size_t i = 0; i < grid.all.size(); ++i) {
        const dvec3 normal = grid.all[i].normal;
        if (exposures[i].open > plainly_open || std::abs(glm::dot(normal, survey.up())) > 0.5) continue;
        dim.push_back(i);
        const dvec3 aside = glm::cross(survey.up(), normal);
        for (const dvec2& slope : slopes)
            rays.push_back(survey.ray(grid.all[i], glm::normalize(normal + slope.x * aside + slope.y * survey.up())));
    }
    const std::vector<Neighbour> ahead = survey.cast(rays);
    for (size_t i = 0; i < rays.size(); ++i) {
        // A ray that has escaped stays as it is, and escapes again.
        if (std::isinf(ahead[i].distance)) continue;
        rays[i].origin += static_cast<float>(0.9 * ahead[i].distance) * vec4(vec3(rays[i].direction), 0);
        rays[i].direction = vec4(survey.up(), HUGE_VALF);
    }
    const std::vector<Neighbour> above = survey.cast(rays);
    for (size_t i = 0; i < dim.size(); ++i) {
        const auto own = std::span(above).subspan(i * slopes.size(), slopes.size());
        if (std::ranges::count(own, HUGE_VAL, &Neighbour::distance) >= 2) exposures[dim[i]].open = 1.01 * plainly_open;
    }
}

/// Marks those of the sensors that lie inside a solid, or against another surface.
void mark_buried(const Survey& survey, const Sensors& grid, std::span<const size_t> indices,
                 std::vector<Enclosure>& enclosures) {
    constexpr size_t rays_each = 5;
    std::vector<shared::RayRecord> rays;
    for (const size_t index : indices) {
        for (size_t i = 0; i < rays_each; ++i) rays.push_back(survey.slanted_ray(grid.all[index], i, 1.5));
    }
    const std::vector<Neighbour> hits = survey.cast(rays);
    for (size_t i = 0; i < indices.size(); ++i) {
        const double gap = std::min(0.08 * survey.metre(), grid.shapes[grid.all[indices[i]].name].length / 10);
        int enclosing = 0;
        int close = 0;
        for (const Neighbour& hit : std::span(hits).subspan(i * rays_each, rays_each)) {
            enclosing += static_cast<int>(hit.is_back || hit.distance < gap);
            close += static_cast<int>(hit.distance < 5 * gap);
        }
        if (enclosing >= 4 && close >= 2) enclosures[indices[i]] = Enclosure::buried;
    }
}

std::vector<Enclosure> enclosures_of(const Survey& survey, const Sensors& grid, std::span<const Exposure> exposures,
                                     const PartSides& sides) {
    constexpr size_t side_count = 3;
    std::vector<RegionSums> regions;
    const auto region_of = [&](size_t i) -> RegionSums& {
        const Sensor& sensor = grid.all[i];
        const size_t group = sides.is_plate[sensor.name] ? sensor.name : grid.names.size() + sensor.face;
        regions.resize(std::max(regions.size(), side_count * (group + 1)));
        return regions[side_count * group + static_cast<size_t>(sides.of_sensors[i])];
    };
    for (size_t i = 0; i < grid.all.size(); ++i) {
        RegionSums& region = region_of(i);
        const double area = grid.all[i].area;
        region.area += area;
        if (exposures[i].open == 0) continue;
        region.exposed_area += area;
        region.open += area * exposures[i].open;
        if (exposures[i].sees_zenith) region.unroofed_area += area;
    }
    std::vector<Enclosure> enclosures(grid.all.size(), Enclosure::indoors);
    std::vector<size_t> unsure;
    for (size_t i = 0; i < grid.all.size(); ++i) {
        const RegionSums& region = region_of(i);
        if (exposures[i].open == 0 && !(region.is_outdoors() && region.is_sharply_divided())) unsure.push_back(i);
    }
    mark_buried(survey, grid, unsure, enclosures);
    for (const size_t i : unsure) {
        if (enclosures[i] == Enclosure::buried) region_of(i).area -= grid.all[i].area;
    }
    for (size_t i = 0; i < grid.all.size(); ++i) {
        const RegionSums& region = region_of(i);
        if (!region.is_outdoors()) continue;
        const bool is_walled_off = exposures[i].open == 0 && region.is_sharply_divided();
        enclosures[i] = is_walled_off || enclosures[i] == Enclosure::buried ? Enclosure::covered : Enclosure::outdoors;
    }
    return enclosures;
}

/// Of the sensors that `is_eligible` accepts, marks those that have the most open enclosure in their object.
template <class Filter>
std::vector<bool> most_open(const Sensors& grid, std::span<const Enclosure> enclosures, const Filter& is_eligible) {
    std::vector<Enclosure> best(grid.names.size(), Enclosure::buried);
    for (size_t i = 0; i < grid.all.size(); ++i) {
        if (is_eligible(i)) best[grid.all[i].name] = std::min(best[grid.all[i].name], enclosures[i]);
    }
    std::vector<bool> marks(grid.all.size());
    for (size_t i = 0; i < marks.size(); ++i) marks[i] = is_eligible(i) && enclosures[i] == best[grid.all[i].name];
    return marks;
}

/// Both sides of a thin part can be asked for. Rims, and the inner faces of an object that has an outside, are taken
/// only if nothing else faces that way.
std::vector<bool> facing_sensors(const Sensors& grid, const dvec3& facing, std::span<const Enclosure> enclosures,
                                 std::span<const PartSide> sides) {
    const auto faces_that_way = [&](size_t i) {
        return glm::dot(dvec3(grid.all[i].normal), glm::normalize(facing)) > cos_facing_limit;
    };
    const auto is_empty = [](const std::vector<bool>& marks) {
        return std::find(marks.begin(), marks.end(), true) == marks.end();
    };
    std::vector<bool> marks = most_open(grid, enclosures, [&](size_t i) { return sides[i] != PartSide::rim; });
    for (size_t i = 0; i < marks.size(); ++i) marks[i] = marks[i] && faces_that_way(i);
    if (is_empty(marks)) marks = most_open(grid, enclosures, faces_that_way);
    if (is_empty(marks))
        fail("no face of those objects is within 45° of --facing {:.3g},{:.3g},{:.3g}", facing.x, facing.y, facing.z);
    return marks;
}

}  // namespace

void keep_counted_faces(const Survey& survey, const SunPlace& place, Sensors& grid) {
    std::vector<Exposure> exposures = survey.exposures(grid.all);
    turn_flipped_faces(survey, grid, exposures);
    // Up and toward the equator, but a little aside, so that no usual wall is left with a tie.
    const dvec3 sunward = north_direction(place.north + (place.latitude < 0 ? -25 : 205), survey.up());
    const PartSides sides = sides_of(survey, grid, exposures, survey.up() + sunward);
    open_sheltered_walls(survey, grid, exposures);
    std::vector<Enclosure> enclosures = enclosures_of(survey, grid, exposures, sides);
    for (size_t i = 0; i < enclosures.size(); ++i) {
        grid.all[i].is_covered = enclosures[i] == Enclosure::covered;
        if (grid.all[i].is_covered && grid.keeps_covered) enclosures[i] = Enclosure::outdoors;
        grid.all[i].is_indoors = enclosures[i] != Enclosure::outdoors;
    }

    std::vector<bool> has_main(grid.names.size());
    for (size_t i = 0; i < enclosures.size(); ++i) {
        if (sides.of_sensors[i] == PartSide::main) has_main[grid.all[i].name] = true;
    }
    const auto is_main = [&](size_t i) { return sides.of_sensors[i] == PartSide::main || !has_main[grid.all[i].name]; };
    keep_only(grid.facing ? facing_sensors(grid, *grid.facing, enclosures, sides.of_sensors)
                          : most_open(grid, enclosures, is_main),
              grid);
}

}  // namespace gnomon
