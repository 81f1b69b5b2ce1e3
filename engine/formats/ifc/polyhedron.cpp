#include "engine/formats/ifc/polyhedron.h"

#include <algorithm>
#include <array>
#include <glm/matrix.hpp>
#include <map>
#include <numeric>
#include <utility>

namespace gnomon::ifc {
namespace {

template <class Faces, class Visit>
void for_each_ring(Faces& faces, const Visit& visit) {
    for (auto& face : faces) {
        for (auto& ring : face.rings) visit(ring);
    }
}

Bounds bounds_of_ring(const IndexRing& ring, const std::vector<dvec3>& points) {
    Bounds bounds;
    for (const uint32_t point : ring) bounds.grow(points[point]);
    return bounds;
}

Solids connected_pieces(Polyhedron whole) {
    std::vector<uint32_t> parents(whole.points.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root_of = [&](uint32_t point) {
        while (parents[point] != point) point = parents[point] = parents[parents[point]];
        return point;
    };
    for (const Face& face : whole.faces) {
        const uint32_t root = root_of(face.rings[0][0]);
        for (const IndexRing& ring : face.rings) {
            for (const uint32_t point : ring) parents[root_of(point)] = root;
        }
    }
    Solids pieces;
    std::map<uint32_t, size_t> piece_of_root;
    std::vector<std::optional<uint32_t>> renumbered(whole.points.size());
    for (Face& face : whole.faces) {
        const auto [entry, is_new] = piece_of_root.try_emplace(root_of(face.rings[0][0]), pieces.size());
        Polyhedron& piece = is_new ? pieces.emplace_back() : pieces[entry->second];
        for (IndexRing& ring : face.rings) {
            for (uint32_t& point : ring) {
                if (!renumbered[point]) {
                    renumbered[point] = piece.points.size();
                    piece.points.push_back(whole.points[point]);
                }
                point = *renumbered[point];
            }
        }
        piece.faces.push_back(std::move(face));
    }
    return pieces;
}

}  // namespace

dvec3 area_vector(const IndexRing& ring, const std::vector<dvec3>& points) {
    dvec3 sum(0);
    for (size_t at = 2; at < ring.size(); ++at)
        sum += glm::cross(points[ring[at - 1]] - points[ring[0]], points[ring[at]] - points[ring[0]]);
    return sum / 2.0;
}

double warp_of(const Face& face, const std::vector<dvec3>& points) {
    const dvec3 normal = glm::normalize(area_vector(face.rings[0], points));
    double warp = 0;
    for (const IndexRing& ring : face.rings) {
        for (const uint32_t point : ring)
            warp = std::max(warp, std::abs(glm::dot(points[point] - points[face.rings[0][0]], normal)));
    }
    return warp;
}

Bounds bounds_of(const Polyhedron& polyhedron) {
    Bounds bounds;
    for (const dvec3& point : polyhedron.points) bounds.grow(point);
    return bounds;
}

Bounds bounds_of(const Solids& solids) {
    Bounds bounds;
    for (const Polyhedron& solid : solids) bounds.grow(bounds_of(solid));
    return bounds;
}

bool overlap(const Bounds& a, const Bounds& b, double margin) {
    return glm::all(glm::lessThan(a.min - margin, b.max)) && glm::all(glm::lessThan(b.min, a.max + margin));
}

double volume_of(const Polyhedron& polyhedron) {
    const std::vector<dvec3>& points = polyhedron.points;
    double volume = 0;
    for_each_ring(polyhedron.faces, [&](const IndexRing& ring) {
        volume += glm::dot(points[ring[0]] - points[0], area_vector(ring, points)) / 3;
    });
    return volume;
}

bool is_closed(const Polyhedron& polyhedron) {
    std::array<std::vector<std::pair<uint32_t, uint32_t>>, 2> edges;
    for_each_ring(polyhedron.faces, [&](const IndexRing& ring) {
        for (size_t at = 0; at < ring.size(); ++at) {
            const uint32_t next = ring[(at + 1) % ring.size()];
            edges[ring[at] < next ? 0 : 1].emplace_back(std::minmax(ring[at], next));
        }
    });
    for (auto& list : edges) std::sort(list.begin(), list.end());
    return edges[0] == edges[1];
}

void move_into(Solids& solids, Solids more) {
    std::move(more.begin(), more.end(), std::back_inserter(solids));
}

IndexRing add_ring(Polyhedron& polyhedron, const std::vector<dvec3>& points) {
    IndexRing ring(points.size());
    std::iota(ring.begin(), ring.end(), polyhedron.points.size());
    polyhedron.points.insert(polyhedron.points.end(), points.begin(), points.end());
    return ring;
}

void add_faces(Polyhedron& polyhedron, Polyhedron other) {
    const IndexRing renumbered = add_ring(polyhedron, other.points);
    for_each_ring(other.faces, [&](IndexRing& ring) {
        for (uint32_t& point : ring) point = renumbered[point];
    });
    std::move(other.faces.begin(), other.faces.end(), std::back_inserter(polyhedron.faces));
}

void add_face(Polyhedron& polyhedron, std::vector<IndexRing> rings, const std::optional<vec3>& color) {
    std::erase_if(rings, [](const IndexRing& ring) { return ring.size() < 3; });
    if (rings.empty()) return;
    if (rings.size() > 1) {
        const auto area = [&](const IndexRing& ring) { return area_vector(ring, polyhedron.points); };
        const auto is_smaller = [&](const IndexRing& a, const IndexRing& b) {
            return glm::length(area(a)) < glm::length(area(b));
        };
        std::iter_swap(rings.begin(), std::max_element(rings.begin(), rings.end(), is_smaller));
        const dvec3 normal = area(rings[0]);
        const Bounds outline = bounds_of_ring(rings[0], polyhedron.points);
        for (auto ring = rings.begin() + 1; ring != rings.end(); ++ring) {
            const bool is_hole = overlap(outline, bounds_of_ring(*ring, polyhedron.points), 1e-3 * outline.diagonal());
            if ((glm::dot(area(*ring), normal) > 0) == is_hole) std::reverse(ring->begin(), ring->end());
            if (!is_hole) polyhedron.faces.push_back({{std::exchange(*ring, {})}, color});
        }
        std::erase(rings, IndexRing());
    }
    polyhedron.faces.push_back({std::move(rings), color});
}

void flip(Polyhedron& polyhedron) {
    for_each_ring(polyhedron.faces, [](IndexRing& ring) { std::reverse(ring.begin(), ring.end()); });
}

void transform(Polyhedron& polyhedron, const dmat4& matrix) {
    for (dvec3& point : polyhedron.points) point = transformed(matrix, point);
    if (glm::determinant(dmat3(matrix)) < 0) flip(polyhedron);
}

void weld(Polyhedron& polyhedron) {
    const Bounds bounds = bounds_of(polyhedron);
    const double cell = 1e-8 * bounds.diagonal();
    if (!(cell > 0 && std::isfinite(cell))) return polyhedron.faces.clear();
    std::map<std::array<double, 3>, uint32_t> cells;
    std::vector<dvec3> points;
    std::vector<uint32_t> renumbered;
    for (const dvec3& point : polyhedron.points) {
        const dvec3 key = glm::round((point - bounds.min) / cell);
        const auto [entry, is_new] = cells.try_emplace({key.x, key.y, key.z}, points.size());
        if (is_new) points.push_back(point);
        renumbered.push_back(entry->second);
    }
    polyhedron.points = std::move(points);
    for_each_ring(polyhedron.faces, [&](IndexRing& ring) {
        for (uint32_t& point : ring) point = renumbered[point];
        ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
        if (ring.front() == ring.back()) ring.pop_back();
    });
    const auto has_collapsed = [](const IndexRing& ring) { return ring.size() < 3; };
    std::erase_if(polyhedron.faces, [&](const Face& face) { return has_collapsed(face.rings[0]); });
    for (Face& face : polyhedron.faces) std::erase_if(face.rings, has_collapsed);
}

Solids connected_solids(Polyhedron polyhedron) {
    if (!is_closed(polyhedron)) weld(polyhedron);
    Solids solids = connected_pieces(std::move(polyhedron));
    const auto first_inward = std::stable_partition(solids.begin(), solids.end(), [](const Polyhedron& piece) {
        return volume_of(piece) >= 0 || !is_closed(piece);
    });
    for (auto inward = first_inward; inward != solids.end(); ++inward) {
        const Bounds inner = bounds_of(*inward);
        const auto around = std::find_if(solids.begin(), first_inward, [&](const Polyhedron& piece) {
            const Bounds outer = bounds_of(piece);
            return glm::all(glm::lessThan(outer.min, inner.min)) && glm::all(glm::lessThan(inner.max, outer.max));
        });
        around == first_inward ? flip(*inward) : add_faces(*around, std::exchange(*inward, {}));
    }
    std::erase_if(solids, [](const Polyhedron& solid) { return solid.faces.empty(); });
    return solids;
}

}  // namespace gnomon::ifc
