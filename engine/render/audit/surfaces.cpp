#include "engine/render/audit/surfaces.h"

#include <meshoptimizer.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <glm/matrix.hpp>
#include <numeric>
#include <utility>

#include "engine/scene/measures.h"

namespace gnomon {
namespace {

/// The facets of a face differ by under a degree.
constexpr float coplanar_cosine = 0.99985F;

}  // namespace

Surfaces::Surfaces(const Caster& caster, size_t max_instanced, const std::function<void()>& checkpoint)
    : caster_(caster) {
    list_placements(max_instanced);
    checkpoint();
    tbb::parallel_for(uint32_t{0}, static_cast<uint32_t>(placements_.size()), [&](uint32_t placement) {
        place_facets(placement);
        link_edges(placements_[placement]);
    });
    checkpoint();
    find_shells_and_faces();
    for (std::vector<FacetGroup>* groups : {&shells_, &faces_})
        tbb::parallel_for(size_t{0}, groups->size(), [&](size_t index) { measure((*groups)[index]); });
    object_areas_.resize(caster.scene().objects.size());
    for (const Facet& facet : facets_) object_areas_[object_of(facet)] += facet.area;
    // By area the ground would always win. Even by width, its few facets may outweigh a simple house.
    std::array<Facet, 5> largest{};
    std::ranges::partial_sort_copy(facets_, largest, std::greater(), &Facet::area, &Facet::area);
    const float max_area = largest.back().area > 0 ? 16 * largest.back().area : HUGE_VALF;
    size_ = median_size([&](const Facet& facet) { return std::sqrt(std::min(facet.area, max_area)); });
    outer_size_ = median_size([](const Facet& facet) { return std::sqrt(facet.area); });
    detail_size_ = std::clamp(median_size([](const Facet&) { return 1.0; }), size_ / 3, size_);
}

void Surfaces::list_placements(size_t max_instanced) {
    const Scene& scene = caster_.scene();
    const Geometry& geometry = *scene.geometry;
    std::map<uint32_t, std::vector<Part>> baked;
    for (const Part& part : std::span(geometry.parts).subspan(first_baked_part(geometry)))
        baked[part.object].push_back(part);
    uint32_t count = 0;
    const auto add = [&](uint32_t object, int32_t instance, const dmat4& matrix, std::vector<Part> parts) {
        if (scene.objects[object].hidden) return;
        const uint32_t first = count;
        for (const Part& part : parts) {
            part_starts_[{instance, part.first_triangle}] = count;
            count += part.triangle_count;
        }
        placements_.push_back(
            {object, instance, edit_transform(scene.objects[object]) * matrix, std::move(parts), first, count - first});
    };
    for (auto& [object, parts] : baked) add(object, NO_INSTANCE, translation(geometry.origin), std::move(parts));

    const uint64_t instanced =
        placed_triangles(geometry) - (geometry.triangles.size() - first_baked_triangle(geometry));
    const uint64_t stride = instanced / (max_instanced + 1) + 1;
    std::vector<uint64_t> seen(geometry.meshes.size());
    for (uint32_t index = 0; index < geometry.instances.size(); ++index) {
        const MeshInstance& instance = geometry.instances[index];
        if (seen[instance.mesh]++ % stride != 0) {
            if (!scene.objects[instance.object].hidden) left_out_.push_back(index);
            continue;
        }
        const StoredMesh& mesh = geometry.meshes[instance.mesh];
        std::vector<Part> parts;
        for (const Part& part : std::span(geometry.parts).subspan(mesh.first_part, mesh.part_count))
            parts.push_back(placed_part(part, instance));
        add(instance.object, static_cast<int32_t>(index), caster_.pose().matrix_of(instance), std::move(parts));
    }
    facets_.resize(count);
}

void Surfaces::place_facets(uint32_t placement) {
    const Placement& own = placements_[placement];
    const dvec3& origin = caster_.scene().geometry->origin;
    for (const Part& part : own.parts) {
        const uint32_t first = part_starts_.at({own.instance, part.first_triangle});
        tbb::parallel_for(uint32_t{0}, part.triangle_count, [&](uint32_t index) {
            const uint32_t triangle = part.first_triangle + index;
            const auto [a, b, c] = caster_.corners({static_cast<int32_t>(triangle), own.instance});
            const dvec3 cross = glm::cross(b - a, c - a);
            const double length = glm::length(cross);
            // Adding zero turns -0 into 0, so that equal positions have equal bytes.
            facets_[first + index] = {{vec3(a - origin) + 0.0F, vec3(b - origin) + 0.0F, vec3(c - origin) + 0.0F},
                                      length > 0 ? cross / length : dvec3(0, 0, 1),
                                      static_cast<float>(length / 2),
                                      triangle,
                                      part.material,
                                      placement,
                                      {no_facet, no_facet, no_facet},
                                      no_facet,
                                      no_facet,
                                      false};
        });
    }
}

void Surfaces::link_edges(const Placement& placement) {
    const std::span<Facet> own = std::span(facets_).subspan(placement.first_facet, placement.facet_count);
    std::vector<vec3> corners;
    corners.reserve(3 * own.size());
    for (const Facet& facet : own) corners.insert(corners.end(), facet.corners.begin(), facet.corners.end());
    std::vector<uint32_t> welded(corners.size());
    meshopt_generateVertexRemap(welded.data(), nullptr, corners.size(), corners.data(), corners.size(), sizeof(vec3));
    corners = {};

    std::vector<std::pair<uint64_t, uint32_t>> edges(welded.size());
    for (uint32_t edge = 0; edge < edges.size(); ++edge) {
        const auto [low, high] = std::minmax(welded[edge], welded[edge - edge % 3 + (edge + 1) % 3]);
        edges[edge] = {uint64_t{low} << 32U | high, edge};
    }
    tbb::parallel_sort(edges);
    for (size_t first = 0, end = 0; first < edges.size(); first = end) {
        while (end < edges.size() && edges[end].first == edges[first].first) ++end;
        if (end - first != 2) continue;
        const uint32_t a = edges[first].second;
        const uint32_t b = edges[first + 1].second;
        // Two copies of one triangle share all their edges, and are no surface.
        if (welded[a - a % 3 + (a + 2) % 3] == welded[b - b % 3 + (b + 2) % 3]) continue;
        own[a / 3].twins.at(a % 3) = 3 * placement.first_facet + b;
        own[b / 3].twins.at(b % 3) = 3 * placement.first_facet + a;
    }
}

void Surfaces::find_shells_and_faces() {
    members_.reserve(facets_.size());
    std::vector<uint32_t> shell;
    for (uint32_t seed = 0; seed < facets_.size(); ++seed) {
        if (facets_[seed].shell != no_facet) continue;
        facets_[seed].shell = static_cast<uint32_t>(shells_.size());
        shell.assign(1, seed);
        for (size_t next = 0; next < shell.size(); ++next) {
            const Facet& facet = facets_[shell[next]];
            for (size_t edge = 0; edge < 3; ++edge) {
                const uint32_t twin = facet.twins.at(edge);
                if (twin == no_facet || facets_[twin / 3].shell != no_facet) continue;
                Facet& neighbour = facets_[twin / 3];
                neighbour.shell = facet.shell;
                // Facets that are wound alike run along their shared edge in opposite directions.
                neighbour.is_reversed = facet.is_reversed != (neighbour.corners.at(twin % 3) == facet.corners.at(edge));
                shell.push_back(twin / 3);
            }
        }
        shells_.push_back({static_cast<uint32_t>(members_.size()), static_cast<uint32_t>(shell.size())});
        add_faces_of(shell);
    }
}

void Surfaces::add_faces_of(std::span<const uint32_t> shell) {
    for (const uint32_t index : shell) {
        Facet& seed = facets_[index];
        if (seed.face != no_facet) continue;
        const auto first = static_cast<uint32_t>(members_.size());
        seed.face = static_cast<uint32_t>(faces_.size());
        members_.push_back(index);
        for (size_t next = first; next < members_.size(); ++next) {
            for (const uint32_t twin : facets_[members_[next]].twins) {
                if (twin == no_facet) continue;
                Facet& neighbour = facets_[twin / 3];
                if (neighbour.face != no_facet || neighbour.is_reversed != seed.is_reversed ||
                    glm::dot(neighbour.normal, seed.normal) < coplanar_cosine)
                    continue;
                neighbour.face = seed.face;
                members_.push_back(twin / 3);
            }
        }
        faces_.push_back({first, static_cast<uint32_t>(members_.size()) - first});
    }
}

void Surfaces::measure(FacetGroup& group) const {
    dvec3 moment(0);
    for (const uint32_t index : members(group)) {
        const auto [a, b, c] = corners_of(facets_[index]);
        group.area += facets_[index].area;
        moment += facets_[index].area / 3.0 * (a + b + c);
        for (size_t edge = 0; edge < 3; ++edge) {
            if (facets_[index].twins.at(edge) == no_facet) group.rim += glm::length(facets_[index].edge(edge));
        }
    }
    group.center = group.area > 0 ? moment / group.area : corners_of(facets_[members_[group.first]]).front();
    for (const uint32_t index : members(group)) {
        for (const dvec3& corner : corners_of(facets_[index]))
            group.size = std::max(group.size, 2 * glm::distance(corner, group.center));
    }
}

/// Four times the median distance of the corners from their geometric median.
double Surfaces::median_size(const std::function<double(const Facet&)>& weight_of) const {
    struct Corner {
        dvec3 position;
        double weight;
        double distance;
    };
    constexpr size_t max_facets = 10'000;
    double total = 0;
    for (const Facet& facet : facets_) total += weight_of(facet);
    if (!(total > 0)) return bounds_in(caster_.scene(), caster_.pose()).diagonal();
    std::vector<Corner> corners;
    double pending = 0;
    for (const Facet& facet : facets_) {
        pending += weight_of(facet);
        if (pending < total / max_facets) continue;
        for (const dvec3& corner : corners_of(facet)) corners.push_back({corner, pending, 1});
        pending = 0;
    }
    // Weiszfeld's iteration.
    for (int iteration = 0; iteration < 12; ++iteration) {
        dvec4 sum(0);
        for (const Corner& corner : corners) {
            if (corner.distance > 0) sum += corner.weight / corner.distance * dvec4(corner.position, 1);
        }
        for (Corner& corner : corners) corner.distance = glm::distance(corner.position, dvec3(sum) / sum.w);
    }
    std::ranges::sort(corners, {}, &Corner::distance);
    double left = 1.5 * (total - pending);
    const auto median =
        std::ranges::find_if(corners, [&](const Corner& corner) { return (left -= corner.weight) < 0; });
    return std::min(4 * median->distance, 2 * corners.back().distance);
}

std::array<dvec3, 3> Surfaces::corners_of(const Facet& facet) const {
    const dvec3& origin = caster_.scene().geometry->origin;
    return {dvec3(facet.corners[0]) + origin, dvec3(facet.corners[1]) + origin, dvec3(facet.corners[2]) + origin};
}

std::optional<std::array<dvec3, 3>> Surfaces::normals_of(const Facet& facet) const {
    const Geometry& geometry = *caster_.scene().geometry;
    const Placement& placement = placements_[facet.placement];
    const bool is_deformed = placement.instance != NO_INSTANCE && !caster_.pose().is_default() &&
                             geometry.meshes[geometry.instances[placement.instance].mesh].deformer;
    if (geometry.normals.empty() || is_deformed) return std::nullopt;
    const dmat3 linear(placement.matrix);
    const uvec3& vertices = geometry.triangles[facet.triangle];
    std::array<dvec3, 3> normals{};
    for (int corner = 0; corner < 3; ++corner) {
        if (geometry.normals[vertices[corner]] == vec3(0)) return std::nullopt;
        normals.at(corner) = transformed_normal(linear, geometry.normals[vertices[corner]]);
    }
    if (glm::determinant(linear) < 0) std::swap(normals[1], normals[2]);
    return normals;
}

const Facet* Surfaces::facet_at(const Contact& contact) const {
    const PlacedPrimitive& placed = contact.placed;
    if (!caster_.is_triangle(placed)) return nullptr;
    const auto after = part_starts_.upper_bound({placed.instance, placed.primitive});
    if (after == part_starts_.begin() || std::prev(after)->first.first != placed.instance) return nullptr;
    const auto& [start, first_facet] = *std::prev(after);
    const size_t index = first_facet + placed.primitive - start.second;
    return index < facets_.size() && std::cmp_equal(facets_[index].triangle, placed.primitive) ? &facets_[index]
                                                                                               : nullptr;
}

SamplePoint Surfaces::point_on(const Facet& facet, size_t index) const {
    const std::array<dvec3, 3> corners = corners_of(facet);
    dvec2 weights = square_point(index);
    if (weights.x + weights.y > 1) weights = 1.0 - weights;
    // Points keep off the edges, where a ray could hit a neighbour.
    weights = glm::mix(weights, dvec2(1.0 / 3), 0.06);
    return {corners[0] + weights.x * (corners[1] - corners[0]) + weights.y * (corners[2] - corners[0]),
            facet.normal,
            caster_.rounding_of(corners),
            {static_cast<int32_t>(facet.triangle), placements_[facet.placement].instance}};
}

std::vector<SamplePoint> Surfaces::spread_over(std::span<const uint32_t> facets, size_t count) const {
    const double step = area_of(facets) / static_cast<double>(count);
    std::vector<SamplePoint> points;
    double passed = 0;
    for (const uint32_t index : facets) {
        passed += facets_[index].area;
        while (points.size() < count && (static_cast<double>(points.size()) + 0.5) * step <= passed)
            points.push_back(point_on(facets_[index], points.size()));
    }
    return points;
}

double Surfaces::area_of(std::span<const uint32_t> facets) const {
    return std::accumulate(facets.begin(), facets.end(), 0.0,
                           [&](double sum, uint32_t index) { return sum + facets_[index].area; });
}

}  // namespace gnomon
