#include "engine/formats/polygons.h"

#include <algorithm>

#include "engine/formats/limits.h"
#include "engine/formats/parallel.h"
#include "engine/support/error.h"

namespace gnomon {
namespace {

/// Twice the signed area of a triangle, which is positive for a left turn. It is 0 for points that are in line but for
/// rounding, so that they make no sliver, whose loss would leave a T-junction.
double orient2d(const dvec2& a, const dvec2& b, const dvec2& c) {
    const dvec2 u = b - a;
    const dvec2 v = c - a;
    const double area = u.x * v.y - u.y * v.x;
    return area * area <= 1e-16 * glm::dot(u, u) * glm::dot(v, v) ? 0 : area;
}

dvec3 normal_of(const std::vector<uint32_t>& ring, const std::vector<dvec3>& positions) {
    dvec3 normal(0);
    for (size_t at = 2; at < ring.size(); ++at)
        normal += glm::cross(positions[ring[at - 1]] - positions[ring[0]], positions[ring[at]] - positions[ring[0]]);
    return normal;
}

/// The axes of the coordinate plane that best matches a face, in the order that keeps its winding counter-clockwise.
std::pair<int, int> projection_axes(const dvec3& normal) {
    int dominant_axis = std::abs(normal.x) > std::abs(normal.y) ? 0 : 1;
    if (std::abs(normal.z) > std::abs(normal[dominant_axis])) dominant_axis = 2;
    const int x = (dominant_axis + (normal[dominant_axis] > 0 ? 1 : 2)) % 3;
    return {x, 3 - dominant_axis - x};
}

/// Finds the vertex of a counter-clockwise outline to which a bridge edge can run from `from`. That is a point inside
/// the outline, with no hole to its right (Eberly, "Triangulation by Ear Clipping", 2002).
size_t find_bridge_vertex(const std::vector<dvec2>& outline, const dvec2& from) {
    const size_t count = outline.size();
    dvec2 ray_hit(HUGE_VAL, from.y);
    size_t end = 0;
    for (size_t at = 0; at < count; ++at) {
        const dvec2& a = outline[at];
        const dvec2& b = outline[(at + 1) % count];
        if (a.y > from.y || b.y < from.y || a.y == b.y) continue;
        const double x = a.x + (from.y - a.y) / (b.y - a.y) * (b.x - a.x);
        if (x < from.x || x >= ray_hit.x) continue;
        ray_hit.x = x;
        end = (a.y == from.y || (a.x > b.x && b.y != from.y)) ? at : (at + 1) % count;
    }
    // A reflex vertex in between may hide that end. The vertex with the smallest angle to the ray is always visible.
    const dvec2 far = outline[end];
    const double side = far.y < from.y ? -1 : 1;
    std::pair best_rank(HUGE_VAL, HUGE_VAL);
    for (size_t at = 0; at < count; ++at) {
        const dvec2& p = outline[at];
        const bool is_between =
            side * (p.y - from.y) >= 0 && side * orient2d(ray_hit, far, p) >= 0 && side * orient2d(far, from, p) >= 0;
        if (p != far && (!is_between || p.x <= from.x || p.x > std::max(far.x, ray_hit.x))) continue;
        // An earlier bridge has duplicated its two vertices, and only one copy of each opens toward `from`.
        const dvec2& before = outline[(at + count - 1) % count];
        const dvec2& after = outline[(at + 1) % count];
        const int lefts =
            static_cast<int>(orient2d(before, p, from) >= 0) + static_cast<int>(orient2d(p, after, from) >= 0);
        const std::pair rank(std::abs(p.y - from.y) / (p.x - from.x), p.x);
        if (lefts < (orient2d(before, p, after) > 0 ? 2 : 1) || !(rank < best_rank)) continue;
        best_rank = rank;
        end = at;
    }
    return end;
}

/// Ear clipping. It also accepts outlines that touch themselves, which is how faces with holes are represented.
class EarClipper {
public:
    void triangulate(std::span<uvec3> fan, const std::vector<dvec3>& positions) {
        project(fan, positions);
        reflex_corners_.clear();
        for (size_t corner = 0; corner < ring_.size(); ++corner) {
            if (orientation_at(corner) <= 0) reflex_corners_.push_back(corner);
        }
        if (reflex_corners_.empty()) return;
        tests_ = 0;
        size_t corner = 1;
        for (size_t done = 0; done < fan.size(); ++done) {
            Corner& tip = ring_[find_ear(corner, ring_.size() - done)];
            fan[done] = {ring_[tip.previous].vertex, tip.vertex, ring_[tip.next].vertex};
            tip.clipped = true;
            ring_[tip.previous].next = tip.next;
            ring_[tip.next].previous = tip.previous;
            corner = tip.next;
        }
    }

private:
    struct Corner {
        uint32_t vertex;
        dvec2 point;
        size_t previous;
        size_t next;
        bool clipped;
    };

    /// Projects the face onto the coordinate plane that best matches it, with counter-clockwise winding.
    void project(std::span<const uvec3> fan, const std::vector<dvec3>& positions) {
        const dvec3& first = positions[fan[0].x];
        dvec3 normal(0);
        for (const uvec3& corners : fan) {
            normal += glm::cross(positions[corners.y] - first, positions[corners.z] - first);
        }
        const auto [x, y] = projection_axes(normal);
        const size_t count = fan.size() + 2;
        ring_.clear();
        for (size_t at = 0; at < count; ++at) {
            const uint32_t vertex = at < 2 ? fan[0][static_cast<int>(at)] : fan[at - 2].z;
            const dvec3 point = positions[vertex] - first;
            ring_.push_back({vertex, {point[x], point[y]}, (at + count - 1) % count, (at + 1) % count, false});
        }
    }

    double orientation_at(size_t corner) const {
        const Corner& tip = ring_[corner];
        return orient2d(ring_[tip.previous].point, tip.point, ring_[tip.next].point);
    }

    bool is_ear(size_t corner) {
        const dvec2& a = ring_[ring_[corner].previous].point;
        const dvec2& b = ring_[corner].point;
        const dvec2& c = ring_[ring_[corner].next].point;
        const double orientation = orient2d(a, b, c);
        // A repeated corner or a spike encloses no area. Clip it, or it would hide whether its neighbours are convex.
        if (orientation == 0 && glm::dot(b - a, c - b) <= 0) return true;
        if (orientation <= 0) return false;
        return std::none_of(reflex_corners_.begin(), reflex_corners_.end(), [&](size_t reflex) {
            ++tests_;
            const dvec2& p = ring_[reflex].point;
            return !ring_[reflex].clipped && orient2d(c, a, p) >= 0 && orient2d(a, b, p) >= 0 &&
                   orient2d(b, c, p) >= 0 && p != a && p != b && p != c;
        });
    }

    /// A self-intersecting outline may have no ear; then any corner is used.
    size_t find_ear(size_t corner, size_t remaining) {
        for (size_t tried = 0; tried < remaining && !is_ear(corner); ++tried) {
            corner = ring_[corner].next;
            if (++tests_ > limits::ear_clipping_tests) break;
        }
        if (tests_ > limits::ear_clipping_tests) {
            fail("a concave face of {} corners is too intricate to cut up; export triangles instead", ring_.size());
        }
        return corner;
    }

    std::vector<Corner> ring_;
    /// The reflex and collinear corners. Only they can lie inside an ear.
    std::vector<size_t> reflex_corners_;
    size_t tests_ = 0;
};

}  // namespace

void Triangulator::add_with_holes(std::vector<std::vector<uint32_t>> rings, Model& model) {
    std::erase_if(rings, [](const std::vector<uint32_t>& ring) { return ring.size() < 3; });
    if (rings.empty()) return;
    std::vector<uint32_t>& outline = rings[0];
    const dvec3 normal = normal_of(outline, model.positions);
    const auto projected = [&, axes = projection_axes(normal), origin = model.positions[outline[0]]](uint32_t vertex) {
        const dvec3 point = model.positions[vertex] - origin;
        return dvec2(point[axes.first], point[axes.second]);
    };
    const auto lies_right = [&](uint32_t a, uint32_t b) { return projected(a).x > projected(b).x; };
    for (std::vector<uint32_t>& hole : std::span(rings).subspan(1)) {
        if (glm::dot(normal_of(hole, model.positions), normal) > 0) std::reverse(hole.begin(), hole.end());
        std::rotate(hole.begin(), std::min_element(hole.begin(), hole.end(), lies_right), hole.end());
    }
    std::stable_sort(rings.begin() + 1, rings.end(),
                     [&](const auto& a, const auto& b) { return lies_right(a[0], b[0]); });
    size_t tests = 0;
    for (std::vector<uint32_t>& hole : std::span(rings).subspan(1)) {
        tests += outline.size();
        if (tests > limits::ear_clipping_tests)
            fail("a face with {} holes is too intricate to cut up; export triangles instead", rings.size() - 1);
        std::vector<dvec2> points(outline.size());
        std::transform(outline.begin(), outline.end(), points.begin(), projected);
        const size_t end = find_bridge_vertex(points, projected(hole[0]));
        hole.insert(hole.end(), {hole[0], outline[end]});
        outline.insert(outline.begin() + static_cast<ptrdiff_t>(end) + 1, hole.begin(), hole.end());
    }
    add(outline, model.triangles);
}

void Triangulator::triangulate_concave(Model& model) const {
    for_each_block(fans_.size(), 4096, [&](size_t begin, size_t end) {
        EarClipper ear_clipper;
        for (size_t index = begin; index < end; ++index) {
            const Fan& fan = fans_[index];
            ear_clipper.triangulate(std::span(model.triangles).subspan(fan.first_triangle, fan.triangle_count),
                                    model.positions);
        }
    });
}

}  // namespace gnomon
