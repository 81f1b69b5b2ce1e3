#include "engine/bvh/leaves.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>

#include "engine/bvh/simd_box.h"
#include "kernels/build/pairing.h"

namespace gnomon {
namespace {

using shared::as_float;
using shared::Leaf;

constexpr uint32_t no_triangle = ~0U;

/// Triangles of one part, few enough that their edges are matched in the cache. Pairs form only within a batch.
struct Batch {
    uint32_t part;
    uint32_t first;
    uint32_t count;
};

/// The triangles of a leaf. `side` is the edge that the first shares with the second, unless that is `no_triangle`.
struct TrianglePair {
    uint32_t first;
    uint32_t second;
    int side;
};

/// The edge from a triangle's vertex `side` to its next one, as its lower and its higher vertex.
std::pair<uint32_t, uint32_t> edge_of(const uvec3& triangle, int side) {
    const std::array ring{triangle.x, triangle.y, triangle.z, triangle.x};
    return {std::min(ring[side], ring[side + 1]), std::max(ring[side], ring[side + 1])};
}

/// For each side of each triangle, the next triangle with the same edge, or `no_triangle`.
std::vector<uint32_t> match_edges(std::span<const uvec3> triangles) {
    // A hash table with linear probing, at most three eighths full. An edge that collides too often goes unmatched.
    constexpr int max_probes = 16;
    const auto bits = std::bit_width(8 * triangles.size() - 1);
    std::vector<uint32_t> table((size_t{1} << bits) + max_probes, no_triangle);
    UninitializedVector<uint64_t> edges(3 * triangles.size());
    std::vector<uint32_t> neighbors(edges.size(), no_triangle);
    for (uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
        for (int side = 0; side < 3; ++side) {
            const auto [low, high] = edge_of(triangles[triangle], side);
            const uint64_t edge = edges[3 * triangle + side] = uint64_t{low} << 32 | high;
            constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
            uint32_t* slot = &table[edge * golden_ratio >> (64 - bits)];
            const uint32_t* last = slot + max_probes;
            while (*slot != no_triangle && edges[*slot] != edge && slot != last) ++slot;
            if (*slot != no_triangle && edges[*slot] == edge && *slot / 3 != triangle) neighbors[*slot] = triangle;
            *slot = 3 * triangle + side;
        }
    }
    return neighbors;
}

/// Pairs triangles greedily, first those whose common box is smallest against their own.
std::vector<TrianglePair> pair_triangles(const Geometry& geometry, const Batch& batch) {
    const auto triangles = std::span(geometry.triangles).subspan(batch.first, batch.count);
    std::vector<SimdBox> boxes(batch.count);
    for (uint32_t i = 0; i < batch.count; ++i) {
        for (int corner = 0; corner < 3; ++corner) {
            const vec3& position = geometry.positions[triangles[i][corner]];
            boxes[i].grow(Float4{position.x, position.y, position.z, 0});
        }
    }

    // The area ratio is quantised, so that a regular grid is paired in its own order and leaves no triangle unpaired.
    constexpr int steps = 32;
    std::array<std::vector<uint32_t>, steps + 1> sides_by_ratio;
    const std::vector<uint32_t> neighbors = match_edges(triangles);
    for (uint32_t side = 0; side < neighbors.size(); ++side) {
        if (neighbors[side] == no_triangle) continue;
        const SimdBox& a = boxes[side / 3];
        const SimdBox& b = boxes[neighbors[side]];
        const float area_ratio = join(a, b).area() / (a.area() + b.area());
        if (area_ratio <= PAIR_AREA_LIMIT)
            sides_by_ratio[(static_cast<int>(2 * steps * area_ratio) + 1) / 2].push_back(side);
    }

    std::vector<TrianglePair> pairs;
    pairs.reserve(batch.count);
    std::vector<uint8_t> is_taken(batch.count);
    for (const std::vector<uint32_t>& sides : sides_by_ratio) {
        for (const uint32_t side : sides) {
            const uint32_t first = side / 3;
            const uint32_t second = neighbors[side];
            if ((is_taken[first] | is_taken[second]) != 0) continue;
            is_taken[first] = is_taken[second] = 1;
            pairs.push_back({batch.first + first, batch.first + second, static_cast<int>(side % 3)});
        }
    }
    for (uint32_t i = 0; i < batch.count; ++i) {
        if (is_taken[i] == 0) pairs.push_back({batch.first + i, no_triangle, 0});
    }
    return pairs;
}

Leaf triangle_leaf(const Geometry& geometry, const TrianglePair& pair, uint32_t part, uint32_t flags) {
    const uvec3& first = geometry.triangles[pair.first];
    const auto edge = pair.second == no_triangle ? std::pair(first.y, first.z) : edge_of(first, pair.side);
    Leaf leaf{};
    const auto place = [&](uint32_t triangle, uint32_t apex) {
        uvec3 corners;
        for (int i = 0; i < 3; ++i) {
            const uint32_t vertex = geometry.triangles[triangle][i];
            corners[i] = shared::corner_for(vertex, edge.first, edge.second, apex);
            leaf.corners[corners[i]] = vec4(geometry.positions[vertex], 0);
        }
        return shared::corner_order(corners.x, corners.y, corners.z);
    };
    flags |= place(pair.first, 0);
    leaf.corners[3] = leaf.corners[0];
    if (pair.second != no_triangle) flags |= place(pair.second, 3) << 8;
    leaf.corners[0].w = as_float(pair.first);
    leaf.corners[1].w = as_float(part);
    leaf.corners[2].w = as_float(flags);
    leaf.corners[3].w = as_float(pair.second);
    return leaf;
}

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

UninitializedVector<Leaf> make_leaves(const Scene& scene, std::span<const shared::Part> parts,
                                      const PrimitiveRange& range, uint32_t skipped) {
    const Geometry& geometry = *scene.geometry;
    std::vector<uint32_t> of_triangles;
    std::vector<uint32_t> of_spheres;
    for (uint32_t part = range.first_part; part < range.first_part + range.part_count; ++part) {
        if ((parts[part].flags & skipped) == 0)
            (part < geometry.parts.size() ? of_triangles : of_spheres).push_back(part);
    }
    const std::vector<Batch> batches = batches_of(geometry, of_triangles);
    std::vector<std::vector<TrianglePair>> pairs(batches.size());
    tbb::parallel_for(size_t{0}, batches.size(), [&](size_t i) { pairs[i] = pair_triangles(geometry, batches[i]); });

    std::vector<size_t> starts{0};
    for (const std::vector<TrianglePair>& some : pairs) starts.push_back(starts.back() + some.size());
    UninitializedVector<Leaf> leaves(starts.back() + of_spheres.size());
    tbb::parallel_for(size_t{0}, batches.size(), [&](size_t i) {
        const uint32_t part = batches[i].part;
        const uint32_t flags = parts[part].flags & PART_MAY_BE_CUT_OUT ? LEAF_IS_CUT_OUT : 0;
        Leaf* next = &leaves[starts[i]];
        for (const TrianglePair& pair : pairs[i]) *next++ = triangle_leaf(geometry, pair, part, flags);
    });
    size_t next = starts.back();
    for (const uint32_t part : of_spheres) {
        const size_t index = part - geometry.parts.size();
        const vec4 sphere = device_sphere(geometry, scene.spheres[index]);
        const auto primitive = static_cast<uint32_t>(geometry.triangles.size() + index);
        leaves[next++] = {{vec4(vec3(sphere), as_float(primitive)), vec4(sphere.w, 0, 0, as_float(part)),
                           vec4(0, 0, 0, as_float(LEAF_IS_SPHERE)), vec4(0, 0, 0, as_float(no_triangle))}};
    }
    return leaves;
}

}  // namespace gnomon
