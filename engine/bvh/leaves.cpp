#include "engine/bvh/leaves.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "kernels/build/pairing.h"

namespace gnomon {
namespace {

using shared::as_float;
using shared::as_uint;
using shared::Leaf;

constexpr uint32_t no_triangle = ~0U;

/// Triangles of one part, few enough that their edges sort in the cache. Pairs form only within a batch.
struct Batch {
    uint32_t part;
    uint32_t first;
    uint32_t count;
};

struct Edge {
    uint64_t ends;
    uint32_t triangle;
};

struct Candidate {
    /// The area ratio, quantised so that a regular grid is paired in its own order and leaves no triangle unpaired.
    long score;
    uint32_t first;
    uint32_t second;
    uint64_t ends;
};

bool is_sphere(const Leaf& leaf) {
    return (as_uint(leaf.corners[2].w) & LEAF_IS_SPHERE) != 0;
}

class Pairing {
public:
    Pairing(const Geometry& geometry, const Batch& batch, const shared::Part& part)
        : geometry_(geometry), batch_(batch), part_(part) {}

    std::vector<Leaf> leaves() const {
        std::vector<Leaf> leaves;
        std::vector<bool> taken(batch_.count);
        for (const Candidate& pair : candidates()) {
            if (taken[pair.first - batch_.first] || taken[pair.second - batch_.first]) continue;
            taken[pair.first - batch_.first] = taken[pair.second - batch_.first] = true;
            leaves.push_back(leaf(pair.first, pair.second, pair.ends >> 32, pair.ends & no_triangle));
        }
        for (uint32_t i = 0; i < batch_.count; ++i) {
            const uvec3 corners = geometry_.triangles[batch_.first + i];
            if (!taken[i]) leaves.push_back(leaf(batch_.first + i, no_triangle, corners.y, corners.z));
        }
        return leaves;
    }

private:
    vec3 position(uint32_t vertex) const { return geometry_.positions[vertex]; }

    /// Every two triangles with an edge in common that are worth pairing, the best first.
    std::vector<Candidate> candidates() const {
        std::vector<Edge> edges;
        std::vector<Box> boxes(batch_.count);
        edges.reserve(size_t{3} * batch_.count);
        for (uint32_t i = 0; i < batch_.count; ++i) {
            const uvec3 corners = geometry_.triangles[batch_.first + i];
            for (int side = 0; side < 3; ++side) {
                const auto [low, high] = std::minmax(corners[side], corners[(side + 1) % 3]);
                edges.push_back({uint64_t{low} << 32 | high, i});
                boxes[i].grow(position(corners[side]));
            }
        }
        std::stable_sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) { return a.ends < b.ends; });

        std::vector<Candidate> found;
        for (size_t i = 1; i < edges.size(); ++i) {
            const uint32_t a = edges[i - 1].triangle;
            const uint32_t b = edges[i].triangle;
            if (edges[i].ends != edges[i - 1].ends || a == b) continue;
            const float area_ratio = join(boxes[a], boxes[b]).area() / (boxes[a].area() + boxes[b].area());
            if (area_ratio <= PAIR_AREA_LIMIT)
                found.push_back({std::lround(32 * area_ratio), batch_.first + a, batch_.first + b, edges[i].ends});
        }
        std::sort(found.begin(), found.end(), [](const Candidate& a, const Candidate& b) {
            return std::tuple(a.score, a.first, a.second) < std::tuple(b.score, b.first, b.second);
        });
        return found;
    }

    Leaf leaf(uint32_t first, uint32_t second, uint32_t edge_start, uint32_t edge_end) const {
        Leaf leaf{};
        const auto place = [&](uint32_t triangle, uint32_t apex) {
            uvec3 corners;
            for (int i = 0; i < 3; ++i) {
                const uint32_t vertex = geometry_.triangles[triangle][i];
                corners[i] = shared::corner_for(vertex, edge_start, edge_end, apex);
                leaf.corners[corners[i]] = vec4(position(vertex), 0);
            }
            return shared::corner_order(corners.x, corners.y, corners.z);
        };
        uint32_t flags = place(first, 0) | (part_.flags & PART_MAY_BE_CUT_OUT ? LEAF_IS_CUT_OUT : 0);
        leaf.corners[3] = leaf.corners[0];
        if (second != no_triangle) flags |= place(second, 3) << 8;
        leaf.corners[0].w = as_float(first);
        leaf.corners[1].w = as_float(batch_.part);
        leaf.corners[2].w = as_float(flags);
        leaf.corners[3].w = as_float(second);
        return leaf;
    }

    const Geometry& geometry_;
    const Batch& batch_;
    const shared::Part& part_;
};

std::vector<Batch> batches_of(const Geometry& geometry, const std::vector<uint32_t>& parts) {
    constexpr uint32_t max_batch_size = 1U << 15;
    std::vector<Batch> batches;
    for (const uint32_t index : parts) {
        const Part& part = geometry.parts[index];
        for (uint32_t done = 0; done < part.triangle_count; done += max_batch_size) {
            batches.push_back(
                {index, part.first_triangle + done, std::min(max_batch_size, part.triangle_count - done)});
        }
    }
    return batches;
}

}  // namespace

std::vector<Leaf> make_leaves(const Scene& scene, std::span<const shared::Part> parts, const PrimitiveRange& range,
                              uint32_t skipped) {
    const Geometry& geometry = *scene.geometry;
    std::vector<uint32_t> of_triangles;
    std::vector<uint32_t> of_spheres;
    for (uint32_t part = range.first_part; part < range.first_part + range.part_count; ++part) {
        if ((parts[part].flags & skipped) == 0)
            (part < geometry.parts.size() ? of_triangles : of_spheres).push_back(part);
    }
    const std::vector<Batch> batches = batches_of(geometry, of_triangles);
    std::vector<std::vector<Leaf>> made(batches.size());
    tbb::parallel_for(size_t{0}, batches.size(),
                      [&](size_t i) { made[i] = Pairing(geometry, batches[i], parts[batches[i].part]).leaves(); });

    size_t count = of_spheres.size();
    for (const std::vector<Leaf>& some : made) count += some.size();
    std::vector<Leaf> leaves;
    leaves.reserve(count);
    for (std::vector<Leaf>& some : made) {
        leaves.insert(leaves.end(), some.begin(), some.end());
        some = std::vector<Leaf>();
    }
    for (const uint32_t part : of_spheres) {
        const size_t index = part - geometry.parts.size();
        const vec4 sphere = device_sphere(geometry, scene.spheres[index]);
        const auto primitive = static_cast<uint32_t>(geometry.triangles.size() + index);
        leaves.push_back({{vec4(vec3(sphere), as_float(primitive)), vec4(sphere.w, 0, 0, as_float(part)),
                           vec4(0, 0, 0, as_float(LEAF_IS_SPHERE)), vec4(0, 0, 0, as_float(no_triangle))}});
    }
    return leaves;
}

Box box_of(const Leaf& leaf) {
    if (is_sphere(leaf)) return {vec3(leaf.corners[0]) - leaf.corners[1].x, vec3(leaf.corners[0]) + leaf.corners[1].x};
    Box box;
    for (const vec4& corner : leaf.corners) box.grow(vec3(corner));
    return box;
}

Box padded(Box box, const Leaf& leaf) {
    const Box leaf_box = box_of(leaf);
    const vec3 size = leaf_box.max - leaf_box.min;
    const vec3 padding = BOX_PADDING * (std::max({size.x, size.y, size.z}) + glm::abs(leaf_box.center()));
    return {box.min - padding, box.max + padding};
}

std::pair<Box, Box> split_leaf(const Leaf& leaf, const Box& box, int axis, float plane) {
    Box low;
    Box high;
    if (is_sphere(leaf)) {
        low = high = box;
    } else {
        for (const vec4& corner : leaf.corners) {
            if (corner[axis] <= plane) low.grow(vec3(corner));
            if (corner[axis] >= plane) high.grow(vec3(corner));
        }
        constexpr std::array<std::pair<int, int>, 5> edges{{{0, 1}, {0, 2}, {1, 2}, {1, 3}, {2, 3}}};
        for (const auto& [from, to] : edges) {
            const vec3 a(leaf.corners[from]);
            const vec3 b(leaf.corners[to]);
            if ((a[axis] < plane) == (b[axis] < plane)) continue;
            vec3 crossing = a + (b - a) * ((plane - a[axis]) / (b[axis] - a[axis]));
            crossing[axis] = plane;
            low.grow(crossing);
            high.grow(crossing);
        }
    }
    low.max[axis] = std::min(low.max[axis], plane);
    high.min[axis] = std::max(high.min[axis], plane);
    // Rounding can leave a flat piece just outside its flat box, so pieces are moved into the box, not cut off by it.
    const auto within = [&](const Box& piece) {
        return piece.empty() ? Box()
                             : Box{glm::clamp(piece.min, box.min, box.max), glm::clamp(piece.max, box.min, box.max)};
    };
    return {within(low), within(high)};
}

}  // namespace gnomon
