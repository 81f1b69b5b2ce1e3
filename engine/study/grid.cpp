#include "engine/study/grid.h"

#include <algorithm>
#include <map>
#include <numbers>
#include <numeric>
#include <random>
#include <utility>

#include "engine/study/triangles.h"
#include "engine/support/error.h"
#include "engine/support/round_number.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

/// A convex polygon. A triangle that is clipped by four lines has at most seven corners, and rounding may add one per
/// line.
struct Polygon {
    std::array<dvec2, 12> corners;
    size_t count = 0;

    /// Clips the polygon to one side of the line at which the coordinate `axis` equals `edge`.
    Polygon clipped(int axis, double edge, double side) const {
        Polygon kept;
        for (size_t i = 0; i < count && kept.count + 2 <= corners.size(); ++i) {
            const dvec2& from = corners[i];
            const dvec2& to = corners[(i + 1) % count];
            const double before = side * (from[axis] - edge);
            const double after = side * (to[axis] - edge);
            if (before >= 0) kept.corners[kept.count++] = from;
            if (before * after < 0) kept.corners[kept.count++] = glm::mix(from, to, before / (before - after));
        }
        return kept;
    }

    /// Cuts the polygon at integer coordinates along an axis, into at most `strips` strips.
    template <class Visit>
    void for_each_strip(int axis, double strips, const Visit& visit) const {
        dvec2 range(HUGE_VAL, -HUGE_VAL);
        for (const dvec2& corner : std::span(corners).first(count))
            range = {std::min(range.x, corner[axis]), std::max(range.y, corner[axis])};
        for (double strip = std::max(std::floor(range.x), 0.0); strip < std::min(range.y, strips); ++strip)
            visit(clipped(axis, strip, 1).clipped(axis, strip + 1, -1), strip);
    }

    /// Returns the centroid in x and y, and the area in z.
    dvec3 centroid_and_area() const {
        dvec3 sum(0);
        for (size_t i = 2; i < count; ++i) {
            const dvec2 a = corners[i - 1] - corners[0];
            const dvec2 b = corners[i] - corners[0];
            sum += (a.x * b.y - a.y * b.x) / 2 * dvec3((a + b) / 3.0, 1);
        }
        return sum.z > 0 ? dvec3(corners[0] + dvec2(sum) / sum.z, sum.z) : dvec3(0);
    }
};

/// A tangent frame whose right and up run counter-clockwise as seen from the normal's side. On a wall, right is
/// horizontal.
Axes tangent_frame(const dvec3& normal, const dvec3& zenith) {
    const Axes world = world_axes(zenith);
    const dvec3 level = glm::cross(world.up, normal);
    const dvec3 up = glm::normalize(glm::cross(normal, glm::length(level) > 1e-3 ? level : world.right));
    return {glm::cross(up, normal), up, -normal};
}

void require_sensor_limit(double sensors, double spacing) {
    if (sensors <= max_sensors) return;
    fail("a grid of {} would have over {} million sensors, which is the most; take a wider one, or fewer objects",
         decimal_text(spacing), max_sensors / 1'000'000);
}

class Grid {
public:
    /// In a default grid, the sensors of a face that has few rows or columns lie at different places in their cells.
    Grid(const dvec3& zenith, bool with_tiles, bool is_default)
        : sensors_{.is_default_grid = is_default, .min_spacing = HUGE_VAL}, zenith_(zenith), with_tiles_(with_tiles) {}

    /// Widens the spacing until the triangles take no more than `max_count` sensors.
    void add_object(const std::string& name, const ObjectShape& shape, const std::vector<Triangle>& triangles,
                    double spacing, double max_count) {
        sensors_.names.push_back(name);
        sensors_.shapes.push_back(shape);
        first_facets_ = faces_;
        const size_t first_sensor = sensors_.all.size();
        const size_t first_tile = sensors_.tiles.size();
        for (spacing_ = spacing;; spacing_ *= 2) {
            shared_.clear();
            faces_ = first_facets_ + orientation_count;
            add_triangles(triangles);
            if (static_cast<double>(sensors_.all.size() - first_sensor) <= max_count) break;
            sensors_.all.resize(first_sensor);
            sensors_.tiles.resize(first_tile);
        }
        sensors_.spacing = std::max(sensors_.spacing, spacing_);
        sensors_.min_spacing = std::min(sensors_.min_spacing, spacing_);
    }

    void add_sphere(const Sphere& sphere) {
        using std::numbers::pi;
        const Axes world = world_axes(zenith_);
        const auto outward = [&](double around, double down) {
            return std::cos(down) * world.up +
                   std::sin(down) * (std::cos(around) * world.right + std::sin(around) * world.forward);
        };
        const double rings = std::max(std::round(pi * sphere.radius / spacing_), 4.0);
        for (double ring = 0; ring < rings; ++ring) {
            const double top = pi * ring / rings;
            const double bottom = pi * (ring + 1) / rings;
            const double cells = std::max(std::round(2 * rings * std::sin((top + bottom) / 2)), 4.0);
            const double area = 2 * pi * sphere.radius * sphere.radius * (std::cos(top) - std::cos(bottom)) / cells;
            for (double cell = 0; cell < cells; ++cell) {
                const auto at = [&](double part, double down) {
                    return sphere.center + sphere.radius * outward(2 * pi * (cell + part) / cells, down);
                };
                const dvec3 middle = at(0.5, std::acos((std::cos(top) + std::cos(bottom)) / 2));
                const uint32_t sensor = add_sensor({.position = middle,
                                                    .normal = (middle - sphere.center) / sphere.radius,
                                                    .area = static_cast<float>(area),
                                                    .face = first_facets_,
                                                    .is_shared = true});
                add_tile({at(0, top), at(0, bottom), at(1, bottom)}, sensor);
                add_tile({at(0, top), at(1, bottom), at(1, top)}, sensor);
            }
        }
    }

    void reserve(double count) { sensors_.all.reserve(static_cast<size_t>(count)); }
    Sensors take() { return std::move(sensors_); }

private:
    static constexpr uint32_t orientation_count = 3;

    uint32_t orientation_of(const dvec3& normal) const {
        const double rise = glm::dot(normal, glm::normalize(zenith_));
        return rise > 0.2 ? 0 : rise > -0.2 ? 1 : 2;
    }

    /// The coordinate frame of a face's plane, in which a cell is 1 by 1.
    struct Frame {
        dvec3 corner;
        dvec3 across;
        dvec3 along;
        dvec2 cells;

        dvec3 point(const dvec2& place) const { return corner + place.x * across + place.y * along; }
    };
    /// The intersection of one triangle with one cell.
    struct Piece {
        double cell;
        dvec3 centroid;
        double fraction;  ///< of the cell's area
        size_t first_tile;
        size_t end_tile;
    };

    void add_triangles(const std::vector<Triangle>& triangles) {
        // Group the triangles into faces by their quantised planes. A triangle that rounding separates from its plane
        // just becomes a face of its own.
        const dvec3 anchor = triangles.empty() ? dvec3(0) : triangles.front()[0];
        std::vector<std::pair<std::array<double, 4>, size_t>> planes;
        for (size_t i = 0; i < triangles.size(); ++i) {
            const dvec3 across = area_vector(triangles[i]);
            if (!(glm::length(across) > 0)) continue;
            const dvec3 normal = glm::normalize(across);
            const dvec3 quantized = glm::round(2000.0 * normal);
            const double height = glm::dot(normal, triangles[i][0] - anchor) / spacing_;
            planes.push_back({{quantized.x, quantized.y, quantized.z, std::round(500 * height)}, i});
        }
        std::sort(planes.begin(), planes.end());
        std::vector<Triangle> face;
        for (size_t i = 0; i < planes.size(); ++i) {
            face.push_back(triangles[planes[i].second]);
            if (i + 1 < planes.size() && planes[i + 1].first == planes[i].first) continue;
            add_face(face);
            face.clear();
        }
    }

    void add_face(const std::vector<Triangle>& face) {
        dvec3 across(0);
        for (const Triangle& corners : face) across += area_vector(corners);
        const dvec3 normal = glm::normalize(across);
        const Axes axes = tangent_frame(normal, zenith_);
        const auto to_plane = [&](const dvec3& point) {
            return dvec3(glm::dot(point - face[0][0], axes.right), glm::dot(point - face[0][0], axes.up), 0);
        };
        Bounds box;
        for (const Triangle& corners : face) {
            for (const dvec3& corner : corners) box.grow(to_plane(corner));
        }
        const dvec2 cells = glm::max(glm::round(dvec2(box.max - box.min) / spacing_), 1.0);
        const dvec2 side = dvec2(box.max - box.min) / cells;
        if (!(side.x * side.y > 0)) return;
        const Frame frame{face[0][0] + box.min.x * axes.right + box.min.y * axes.up, side.x * axes.right,
                          side.y * axes.up, cells};

        double width = 0;
        pieces_.clear();
        loose_tiles_.clear();
        for (const Triangle& corners : face) {
            width = std::max(width, 2 * glm::length(area_vector(corners)) / longest_edge(corners));
            Polygon polygon{.count = 3};
            for (size_t i = 0; i < 3; ++i) polygon.corners.at(i) = dvec2(to_plane(corners[i]) - box.min) / side;
            polygon.for_each_strip(1, cells.y, [&](const Polygon& strip, double row) {
                strip.for_each_strip(0, cells.x, [&](const Polygon& piece, double column) {
                    add_piece(piece, row * cells.x + column, frame, corners, normal);
                });
            });
        }
        std::stable_sort(pieces_.begin(), pieces_.end(),
                         [](const Piece& a, const Piece& b) { return a.cell < b.cell; });
        cells_.clear();
        for (auto first = pieces_.begin(); first != pieces_.end(); first += std::ssize(cells_.back())) {
            cells_.emplace_back(
                first, std::find_if(first, pieces_.end(), [&](const Piece& each) { return each.cell != first->cell; }));
        }
        // On rough ground, facets that lie far apart may happen to share a plane. So go by the mean area in a cell.
        const bool is_shared = glm::length(across) < static_cast<double>(cells_.size()) * spacing_ * spacing_ / 4;
        const Sensor whole_cell{.normal = normal,
                                .area = static_cast<float>(side.x * side.y),
                                .face = is_shared ? first_facets_ + orientation_of(normal) : faces_++,
                                .face_width = static_cast<float>(width),
                                .is_shared = is_shared};
        for (const std::span<const Piece> cell : cells_) add_cell(cell, frame, whole_cell);
    }

    void add_piece(const Polygon& polygon, double cell, const Frame& frame, const Triangle& own, const dvec3& normal) {
        const dvec3 measured = polygon.centroid_and_area();
        if (measured.z < 1e-9) return;
        // The face's triangles are only nearly coplanar, so project each point back onto its own triangle.
        const dvec3 across = area_vector(own);
        const auto on_triangle = [&](const dvec2& place) {
            const dvec3 point = frame.point(place);
            return point + normal * (glm::dot(own[0] - point, across) / glm::dot(normal, across));
        };
        const size_t first_tile = loose_tiles_.size();
        for (size_t i = 2; i < polygon.count && with_tiles_; ++i)
            loose_tiles_.push_back({on_triangle(polygon.corners[0]), on_triangle(polygon.corners[i - 1]),
                                    on_triangle(polygon.corners[i])});
        pieces_.push_back({cell, on_triangle(measured), measured.z, first_tile, loose_tiles_.size()});
    }

    /// The offset of a sensor from its cell's centre. Sensors in straight rows would all cross a shadow's edge at once,
    /// so the offsets along each row and each column follow the golden ratio. Their mean is 0.
    dvec3 stagger(const Frame& frame, double cell) const {
        constexpr double enough_rows = 50;
        if (!sensors_.is_default_grid || std::min(frame.cells.x, frame.cells.y) >= enough_rows) return dvec3(0);
        const dvec2 place(std::fmod(cell, frame.cells.x), std::floor(cell / frame.cells.x));
        const dvec2 offset = glm::fract(0.5 + std::numbers::phi * (place - (frame.cells - 1.0) / 2.0)) - 0.5;
        return offset.y * frame.across + offset.x * frame.along;
    }

    void add_cell(std::span<const Piece> pieces, const Frame& frame, Sensor sensor) {
        double fraction = 0;
        dvec3 moment(0);
        for (const Piece& piece : pieces) {
            fraction += piece.fraction;
            moment += piece.fraction * (piece.centroid - pieces.front().centroid);
        }
        // The centroid of a partly covered cell may lie in a gap, so use the centroid of its largest piece.
        const auto by_fraction = [](const Piece& a, const Piece& b) { return a.fraction < b.fraction; };
        sensor.position = fraction > 0.999
                              ? pieces.front().centroid + moment / fraction + stagger(frame, pieces.front().cell)
                              : std::max_element(pieces.begin(), pieces.end(), by_fraction)->centroid;
        sensor.area = static_cast<float>(fraction * sensor.area);
        const uint32_t index = sensor.is_shared ? add_to_shared_sensor(sensor) : add_sensor(sensor);
        for (const Piece& piece : pieces) {
            for (size_t tile = piece.first_tile; tile < piece.end_tile; ++tile) add_tile(loose_tiles_[tile], index);
        }
    }

    /// Small facets in one voxel that have similar normals share a sensor. Reservoir sampling puts it on one of them,
    /// with a probability in proportion to the facet's area.
    uint32_t add_to_shared_sensor(Sensor facet) {
        const dvec3 voxel = glm::floor(facet.position / spacing_);
        const dvec3 normal_bin = glm::round(1.3 * dvec3(facet.normal));
        const auto [entry, is_new] =
            shared_.try_emplace({voxel.x, voxel.y, voxel.z, normal_bin.x + 3 * normal_bin.y + 9 * normal_bin.z});
        Shared& shared = entry->second;
        if (is_new) shared.sensor = add_sensor(facet);
        shared.area += facet.area;
        Sensor& sensor = sensors_.all[shared.sensor];
        facet.name = sensor.name;
        if (std::ldexp(static_cast<double>(random_()), -32) * shared.area < facet.area) sensor = facet;
        sensor.area = static_cast<float>(shared.area);
        return shared.sensor;
    }

    uint32_t add_sensor(Sensor sensor) {
        require_sensor_limit(static_cast<double>(sensors_.all.size() + 1), spacing_);
        sensor.name = static_cast<uint32_t>(sensors_.names.size() - 1);
        sensors_.all.push_back(sensor);
        return static_cast<uint32_t>(sensors_.all.size() - 1);
    }

    void add_tile(const Triangle& corners, uint32_t sensor) {
        if (!with_tiles_) return;
        if (sensors_.tiles.empty()) sensors_.origin = glm::round(corners[0]);
        const dvec3& origin = sensors_.origin;
        sensors_.tiles.push_back({{corners[0] - origin, corners[1] - origin, corners[2] - origin}, sensor});
    }

    struct Shared {
        uint32_t sensor = 0;
        double area = 0;
    };

    Sensors sensors_;
    dvec3 zenith_;
    bool with_tiles_;
    double spacing_ = 0;      ///< on the current object
    std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): a study must repeat exactly
    uint32_t faces_ = 0;
    /// The first of an object's three faces for small facets: those that face upward, sideways and downward.
    uint32_t first_facets_ = 0;
    std::map<std::array<double, 4>, Shared> shared_;
    std::vector<Piece> pieces_;
    std::vector<std::span<const Piece>> cells_;
    std::vector<Triangle> loose_tiles_;
};

/// How many sensors the default grid gives each object at least, on the faces that are likely to count. The number
/// falls in a scene of many objects, to bound the time that it takes.
double min_sensors_each(size_t objects) {
    const auto count = static_cast<double>(objects);
    return std::min(std::clamp(16'000 / count, 40.0, 512.0), 1e6 / count);
}

/// A flat object counts by one side. So does a window in a deep frame, which has more surface than its box.
double likely_counted_area(double area, const ObjectShape& shape) {
    const double outline = shape.width * shape.length;
    const double box_area = 2 * (outline + shape.depth * (shape.width + shape.length));
    const bool is_flat = shape.depth < shape.width * (area > 1.2 * box_area ? 0.75 : 0.4);
    return is_flat ? std::min(area / 2, outline) : area;
}

/// `scarce_areas` is empty, or has for each of `objects` the area that must get its sensors, or 0 for the usual one.
Sensors lay_grid(const Scene& scene, std::span<const uint32_t> objects, double spacing, const dvec3& zenith,
                 bool with_tiles, std::span<const std::string> names, std::span<const double> scarce_areas) {
    constexpr uint64_t max_triangles = 50'000'000;
    const ObjectTriangles triangles(scene);
    uint64_t count = 0;
    for (const uint32_t object : objects) count += triangles.count(object);
    if (count > max_triangles)
        fail("those objects have {} triangles, and a grid goes over 50 million at most; take fewer objects", count);

    std::multimap<uint32_t, Sphere> spheres;
    for (const Sphere& sphere : scene.spheres)
        spheres.emplace(sphere.object, edited(sphere, scene.objects[sphere.object]));
    std::vector<double> areas;
    double longest = 0;
    for (const uint32_t object : objects) {
        double& own = areas.emplace_back();
        triangles.for_each(object, [&](const Triangle& corners) {
            own += glm::length(area_vector(corners));
            longest = std::max(longest, longest_edge(corners));
        });
        for (auto [sphere, end] = spheres.equal_range(object); sphere != end; ++sphere)
            own += 4 * std::numbers::pi * std::pow(sphere->second.radius, 2);
    }
    const double area = std::accumulate(areas.begin(), areas.end(), 0.0);
    if (!(area > 0)) fail("there is nothing to lay a grid over: those objects are hidden, left out, or have no area");
    constexpr double default_sensor_count = 20'000;
    const bool is_default = spacing == 0;
    if (is_default) spacing = nice_number_at_least(std::sqrt(area / default_sensor_count));
    require_sensor_limit(std::max(area / spacing, longest) / spacing, spacing);

    Grid grid(zenith, with_tiles, is_default);
    grid.reserve(1.1 * area / (spacing * spacing));
    const double min_count = min_sensors_each(objects.size());
    for (size_t i = 0; i < objects.size(); ++i) {
        if (!(areas[i] > 0)) continue;
        const uint32_t object = objects[i];
        std::vector<Triangle> own;
        triangles.for_each(object, [&](const Triangle& corners) { own.push_back(corners); });
        const ObjectShape shape = object_shape(object, own);
        double sampled = likely_counted_area(areas[i], shape);
        if (!scarce_areas.empty() && scarce_areas[i] > 0) sampled = std::clamp(scarce_areas[i], sampled / 12, sampled);
        // The lower bound keeps a sliver from being cut into countless cells along its length.
        const double fine = std::max(std::sqrt(sampled / min_count), shape.length / (4 * min_count));
        const double max_count =
            std::max({1.5 * areas[i] / (spacing * spacing), (sampled < areas[i] / 8 ? 48 : 16) * min_count, 1000.0});
        grid.add_object(names.empty() ? scene.objects[object].name : names[object], shape, own,
                        is_default ? std::min(spacing, fine) : spacing, is_default ? max_count : HUGE_VAL);
        for (auto [sphere, end] = spheres.equal_range(object); sphere != end; ++sphere) grid.add_sphere(sphere->second);
    }
    return grid.take();
}

}  // namespace

Sensors grid_over(const Scene& scene, std::span<const uint32_t> objects, double spacing, const dvec3& zenith,
                  bool with_tiles, std::span<const std::string> names) {
    return lay_grid(scene, objects, spacing, zenith, with_tiles, names, {});
}

std::optional<Sensors> refined_grid(const Scene& scene, const Sensors& counted, const dvec3& zenith) {
    if (!counted.is_default_grid) return std::nullopt;
    std::vector<double> areas(counted.names.size());
    std::vector<double> counts(areas.size());
    for (const Sensor& sensor : counted.all) {
        areas[sensor.name] += sensor.area;
        ++counts[sensor.name];
    }
    const double usual = min_sensors_each(areas.size());
    const double enough = std::min(usual, 128.0);
    std::vector<uint32_t> objects;
    std::vector<std::string> names(scene.objects.size());
    for (size_t i = 0; i < areas.size(); ++i) {
        areas[i] *= counts[i] < enough / 2 ? usual / enough : 0;
        names[objects.emplace_back(counted.shapes[i].object)] = counted.names[i];
    }
    if (std::ranges::max(areas) == 0) return std::nullopt;
    Sensors finer = lay_grid(scene, objects, 0, zenith, !counted.tiles.empty(), names, areas);
    finer.facing = counted.facing;
    finer.keeps_covered = counted.keeps_covered;
    return finer;
}

void add_tiles_to_points(Sensors& sensors, double scene_size, const dvec3& zenith) {
    Bounds box;
    for (const Sensor& sensor : sensors.all) box.grow(sensor.position);
    const double spread = std::max(box.diagonal(), scene_size / 20);
    const double half = spread / std::max(3 * std::sqrt(static_cast<double>(sensors.all.size())), 60.0);
    sensors.origin = glm::round(box.center());
    for (uint32_t index = 0; index < sensors.all.size(); ++index) {
        const Axes axes = tangent_frame(sensors.all[index].normal, zenith);
        const auto at = [&](double x, double y) {
            return vec3(sensors.all[index].position - sensors.origin + half * (x * axes.right + y * axes.up));
        };
        sensors.tiles.push_back({{at(-1, -1), at(1, -1), at(1, 1)}, index});
        sensors.tiles.push_back({{at(-1, -1), at(1, 1), at(-1, 1)}, index});
    }
}

}  // namespace gnomon
