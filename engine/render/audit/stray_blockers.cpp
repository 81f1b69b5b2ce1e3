// A stray is a small cluster of shells that lies in the open, far from all others. A chandelier in a hall may be as
// far from everything, but it is indoors.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/render/audit/suspect.h"
#include "engine/scene/measures.h"

namespace gnomon {
namespace {

// These are shares of the scene's size.
constexpr double max_stray_size = 0.25;
constexpr double min_stray_distance = 0.05;
/// For one of an object's many pieces, as an outer leaf of a bush is.
constexpr double min_leaf_distance = 0.25;
/// A stray lies at least this many of its own sizes away.
constexpr double min_sizes_away = 1.5;
/// More than these are a flock or a shower, and are meant.
constexpr size_t max_strays = 12;

/// A shell, a sphere or an instance that was left out.
struct Piece {
    dvec3 center;
    double radius;
    uint32_t object;
    const FacetGroup* shell = nullptr;
};

std::vector<Piece> pieces_of(const AuditContext& context) {
    const Scene& scene = context.scene();
    const Surfaces& surfaces = context.surfaces;
    std::vector<Piece> pieces;
    for (const FacetGroup& shell : surfaces.shells()) {
        pieces.push_back({shell.center, shell.size / 2,
                          surfaces.object_of(surfaces.facets()[surfaces.members(shell).front()]), &shell});
    }
    for (const Sphere& stored : scene.spheres) {
        const Sphere sphere = edited(stored, scene.objects[stored.object]);
        if (!scene.objects[sphere.object].hidden) pieces.push_back({sphere.center, sphere.radius, sphere.object});
    }
    const std::vector<uint32_t>& instances = surfaces.instances_left_out();
    const std::vector<Bounds> boxes = instance_bounds(*scene.geometry, context.caster.pose(), scene.objects, instances);
    for (size_t index = 0; index < boxes.size(); ++index) {
        pieces.push_back(
            {boxes[index].center(), boxes[index].diagonal() / 2, scene.geometry->instances[instances[index]].object});
    }
    return pieces;
}

struct Cluster {
    std::vector<const Piece*> pieces;  ///< sorted
    dvec3 center{0};
    double radius = 0;
    double distance = 0;  ///< from its centre to the rest of the scene
};

/// Joins the pieces whose centres lie in the same or in neighbouring cells of a grid.
std::vector<Cluster> clusters_of(std::span<const Piece> pieces, double cell_size) {
    using Cell = std::array<double, 3>;
    std::map<Cell, std::vector<const Piece*>> cells;
    for (const Piece& piece : pieces) {
        const dvec3 cell = glm::floor(piece.center / cell_size);
        cells[{cell.x, cell.y, cell.z}].push_back(&piece);
    }
    std::vector<Cluster> clusters;
    while (!cells.empty()) {
        Cluster& cluster = clusters.emplace_back();
        for (std::vector<Cell> stack{cells.begin()->first}; !stack.empty();) {
            const auto cell = cells.extract(stack.back());
            stack.pop_back();
            if (cell.empty()) continue;
            cluster.pieces.insert(cluster.pieces.end(), cell.mapped().begin(), cell.mapped().end());
            for (int step = 0; step < 27; ++step) {
                const glm::ivec3 shift = glm::ivec3(step % 3, step / 3 % 3, step / 9) - 1;
                stack.push_back({cell.key()[0] + shift.x, cell.key()[1] + shift.y, cell.key()[2] + shift.z});
            }
        }
        std::ranges::sort(cluster.pieces);
        for (const Piece* piece : cluster.pieces)
            cluster.center += piece->center / static_cast<double>(cluster.pieces.size());
        for (const Piece* piece : cluster.pieces)
            cluster.radius = std::max(cluster.radius, glm::distance(piece->center, cluster.center) + piece->radius);
    }
    return clusters;
}

/// The distance from the cluster's centre to the nearest edge or ball among `others`, or `limit` if that is less.
double distance_to_edges(const Surfaces& surfaces, const Cluster& cluster, std::span<const Piece> others,
                         double limit) {
    double nearest = limit;
    for (const Piece& piece : others) {
        const double to_ball = glm::distance(piece.center, cluster.center) - piece.radius;
        if (to_ball >= nearest || std::ranges::binary_search(cluster.pieces, &piece)) continue;
        if (piece.shell == nullptr) {
            nearest = to_ball;
            continue;
        }
        for (const uint32_t facet : surfaces.members(*piece.shell)) {
            const auto [a, b, c] = surfaces.corners_of(surfaces.facets()[facet]);
            for (const LineSegment& edge : {LineSegment{a, b}, LineSegment{b, c}, LineSegment{c, a}}) {
                const dvec3 along = edge[1] - edge[0];
                const double fraction = glm::dot(cluster.center - edge[0], along) / glm::dot(along, along);
                const dvec3 point = edge[0] + (fraction > 0 ? std::min(fraction, 1.0) : 0) * along;
                nearest = std::min(nearest, glm::distance(point, cluster.center));
            }
        }
    }
    return nearest;
}

/// Sets the clusters' distances from the surfaces that rays find, and to 0 for those indoors.
void measure_clearances(const Caster& caster, std::span<Cluster> clusters) {
    constexpr size_t rays = 64;
    const auto segment_at = [&](size_t index, size_t ray) {
        const dvec3 way = sphere_direction(ray, rays);
        return RaySegment{clusters[index].center + 1.01 * clusters[index].radius * way, way, HUGE_VAL};
    };
    caster.cast(clusters.size(), rays, segment_at, [&](size_t index, std::span<const Contact> contacts) {
        const bool is_indoors = static_cast<double>(std::ranges::count_if(contacts, &Contact::is_hit)) > 0.7 * rays;
        clusters[index].distance =
            is_indoors ? 0 : std::ranges::min(contacts, {}, &Contact::distance).distance + clusters[index].radius;
    });
}

/// Whether it holds a lamp, or stands on the ground plane.
bool belongs_there(const Lighting& lighting, const Cluster& cluster) {
    const auto is_held = [&](const Light& light) {
        return light.kind != LightKind::sun && glm::distance(light.position, cluster.center) < 2 * cluster.radius;
    };
    const double height = glm::dot(cluster.center, glm::normalize(lighting.zenith));
    return std::ranges::any_of(lighting.lights, is_held) ||
           (lighting.ground && height - lighting.ground->height < 1.1 * cluster.radius);
}

/// Where a shadow along that segment falls on the scene, or on the ground plane close to it.
std::optional<SamplePoint> shadow_of(const AuditContext& context, std::span<const Piece> pieces,
                                     const RaySegment& segment, const Contact& contact) {
    const Lighting& lighting = context.settings.lighting;
    const dvec3 up = glm::normalize(lighting.zenith);
    const double to_ground =
        lighting.ground ? (lighting.ground->height - glm::dot(segment.origin, up)) / glm::dot(segment.direction, up)
                        : 0;
    if (!(to_ground > 0 && to_ground < contact.distance))
        return contact.is_hit() ? std::optional(context.caster.point_of(segment, contact)) : std::nullopt;
    const SamplePoint point{segment.origin + to_ground * segment.direction, up};
    const auto is_near = [&](const Piece& piece) {
        return glm::distance(piece.center, point.position) < piece.radius + 0.5 * context.surfaces.size();
    };
    return std::ranges::any_of(pieces, is_near) ? std::optional(point) : std::nullopt;
}

/// Casts rays from each strong light through the cluster, and on behind it.
std::optional<Suspect> describe_stray(const AuditContext& context, std::span<const Piece> pieces,
                                      const Cluster& cluster) {
    constexpr size_t rays = 256;
    Suspect suspect{{ShadowFault::stray_blocker}};
    AuditFinding& finding = suspect.finding;
    std::set<uint32_t> objects;
    double max_flux = 0;
    for (const Incidence& light : context.illumination.strongest_at(cluster.center)) {
        if (light.irradiance == 0) continue;
        const Axes axes = world_axes(light.direction);
        const auto segment_at = [&](size_t ray) {
            const dvec2 place = 2 * cluster.radius * (square_point(ray / 2) - 0.5);
            const dvec3 middle = cluster.center + place.x * axes.right + place.y * axes.forward;
            const dvec3 way = -context.illumination.incidence(light.light, middle).direction;
            const double radius = 1.01 * cluster.radius;
            return ray % 2 == 0 ? RaySegment{middle - radius * way, way, 2 * radius}
                                : RaySegment{middle + radius * way, way, HUGE_VAL};
        };
        const std::vector<Contact> contacts = context.caster.cast(2 * rays, segment_at);
        double flux = 0;
        for (size_t ray = 0; ray < contacts.size(); ray += 2) {
            const auto point = contacts[ray].is_hit()
                                   ? shadow_of(context, pieces, segment_at(ray + 1), contacts[ray + 1])
                                   : std::nullopt;
            if (!point) continue;
            if (flux == 0 && light.irradiance > max_flux) {
                max_flux = light.irradiance;
                suspect.spot = *point;
                finding.light = light.light;
            }
            objects.insert(contacts[ray].object);
            flux += light.irradiance * 4 * cluster.radius * cluster.radius / rays;
        }
        suspect.flux += flux;
    }
    if (objects.empty()) return std::nullopt;

    finding.objects.assign(objects.begin(), objects.end());
    finding.position = cluster.center;
    finding.outline = box_outline(cluster.center, 2 * cluster.radius);
    suspect.extent = std::max(12 * cluster.radius, 0.1 * context.surfaces.size());
    const bool is_whole = std::ranges::all_of(objects, [&](uint32_t object) {
        return bounds_of(context.scene().objects[object]).diagonal() < 8 * cluster.radius;
    });
    finding.problem =
        fmt::format("{}{} lies {} from anything else, and casts a shadow on the scene.", is_whole ? "" : "A part of ",
                    context.quoted(finding.objects.front()), context.length(cluster.distance));
    finding.advice = "Delete it, or leave it out of the export.";
    if (is_whole) finding.mend = Mend::hide, finding.mended_objects = finding.objects;
    return suspect;
}

/// The strays among the clusters that a grid of that cell size makes.
std::vector<Cluster> strays_among(const AuditContext& context, std::span<const Piece> pieces, double cell_size) {
    const double size = context.surfaces.size();
    std::vector<Cluster> clusters = clusters_of(pieces, cell_size);
    if (clusters.size() < 2) return {};
    std::erase_if(clusters, [&](const Cluster& cluster) {
        return 2 * cluster.radius > max_stray_size * size || belongs_there(context.settings.lighting, cluster);
    });
    measure_clearances(context.caster, clusters);
    std::ranges::stable_sort(clusters, std::greater(), &Cluster::distance);
    clusters.resize(std::min(clusters.size(), 8 * max_strays));

    std::vector<size_t> pieces_in(context.scene().objects.size());
    for (const Piece& piece : pieces) ++pieces_in[piece.object];
    std::vector<Cluster> strays;
    for (Cluster& cluster : clusters) {
        const bool is_one_of_many = pieces_in[cluster.pieces.front()->object] > cluster.pieces.size() + max_strays;
        const double min_distance = (is_one_of_many ? min_leaf_distance : min_stray_distance) * size;
        const double needed = cluster.radius + std::max(min_distance, 2 * min_sizes_away * cluster.radius);
        if (cluster.distance < needed || distance_to_edges(context.surfaces, cluster, pieces, needed) < needed)
            continue;
        cluster.distance = distance_to_edges(context.surfaces, cluster, pieces, cluster.distance);
        strays.push_back(std::move(cluster));
        if (strays.size() > max_strays) return {};
    }
    return strays;
}

}  // namespace

std::vector<Suspect> find_stray_blockers(const AuditContext& context) {
    const std::vector<Piece> pieces = pieces_of(context);
    std::vector<Suspect> suspects;
    std::set<const Piece*> listed;
    // The coarse grid joins strays that lie next to each other. The fine one finds those that lie near the scene.
    for (const double cell_share : {max_stray_size / 2, min_stray_distance / 3}) {
        for (const Cluster& cluster : strays_among(context, pieces, cell_share * context.surfaces.size())) {
            if (listed.contains(cluster.pieces.front())) continue;
            std::optional<Suspect> suspect = describe_stray(context, pieces, cluster);
            if (!suspect) continue;
            listed.insert(cluster.pieces.begin(), cluster.pieces.end());
            suspects.push_back(std::move(*suspect));
        }
    }
    return suspects;
}

}  // namespace gnomon
