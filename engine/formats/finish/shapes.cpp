#include "engine/formats/finish/shapes.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "engine/formats/finish/area.h"
#include "engine/formats/finish/back_to_back.h"
#include "engine/formats/finish/fans.h"
#include "engine/formats/finish/normals.h"
#include "engine/formats/finish/origin.h"
#include "engine/formats/parallel.h"

namespace gnomon {
namespace {

enum class TriangleStatus : uint8_t { kept, no_area, not_finite };

constexpr uint32_t none = std::numeric_limits<uint32_t>::max();

/// Also false for NaN.
bool fits_a_float(const dvec3& point) {
    return glm::all(glm::lessThanEqual(glm::abs(point), dvec3(std::numeric_limits<float>::max())));
}

/// Whether a triangle that is degenerate at rest may get an area in some pose.
bool may_gain_area(const animation::Deformer& deformer, const uvec3& corners, const std::array<dvec3, 3>& points) {
    bool moves_as_one = true;
    for (int side = 0; side < 3; ++side) {
        const int next = (side + 1) % 3;
        const bool is_alike = deformer.deform_alike(corners[side], corners[next]);
        if (is_alike && points.at(side) == points.at(next)) return false;
        moves_as_one = moves_as_one && is_alike;
    }
    return !moves_as_one;
}

/// Marks the degenerate and non-finite triangles, and leaves earlier marks as they are.
template <class Point>
void classify_triangles(const Model& model, const std::vector<Point>& positions,
                        std::vector<TriangleStatus>& statuses) {
    const std::vector<uvec3>& triangles = model.triangles;
    for_each_index(triangles.size(), [&](size_t index) {
        if (statuses[index] != TriangleStatus::kept) return;
        const dvec3 a(positions[triangles[index].x]);
        const dvec3 b(positions[triangles[index].y]);
        const dvec3 c(positions[triangles[index].z]);
        if (!fits_a_float(a) || !fits_a_float(b) || !fits_a_float(c)) {
            statuses[index] = TriangleStatus::not_finite;
        } else if (!has_area(a, b, c) &&
                   !(model.deformer && may_gain_area(*model.deformer, triangles[index], {a, b, c}))) {
            statuses[index] = TriangleStatus::no_area;
        }
    });
}

Bounds triangle_box(const Model& model, size_t triangle) {
    Bounds box;
    for (int corner = 0; corner < 3; ++corner) box.grow(model.positions[model.triangles[triangle][corner]]);
    return box;
}

std::vector<Bounds> object_bounds(const Model& model, const std::vector<TriangleStatus>& statuses) {
    std::vector<Bounds> objects;
    for (const Part& part : model.parts) {
        if (part.object >= objects.size()) objects.resize(part.object + 1);
        Bounds bounds;
        for (uint32_t index = part.first_triangle; index < part.first_triangle + part.triangle_count; ++index) {
            if (statuses[index] == TriangleStatus::kept) bounds.grow(triangle_box(model, index));
        }
        objects[part.object].grow(bounds);
    }
    return objects;
}

/// Moves the kept triangles, with their parts, to `geometry`.
void keep_triangles(Model& model, const std::vector<TriangleStatus>& statuses, Geometry& geometry) {
    uint32_t kept = 0;
    for (const Part& part : model.parts) {
        const uint32_t first = kept;
        for (uint32_t index = part.first_triangle; index < part.first_triangle + part.triangle_count; ++index) {
            if (statuses[index] != TriangleStatus::kept) {
                geometry.dropped.push_back(index);
                continue;
            }
            if (!model.smoothing.empty()) model.smoothing[kept] = model.smoothing[index];
            model.triangles[kept++] = model.triangles[index];
        }
        if (kept > first) geometry.parts.push_back({first, kept - first, part.object, part.material});
    }
    model.triangles.resize(kept);
    geometry.triangles = std::move(model.triangles);
}

/// Renumbers the vertices in order of first use, so that no two objects share one. Returns each vertex's old index.
std::vector<uint32_t> renumber_vertices(Geometry& geometry) {
    struct Use {
        uint32_t object = none;
        uint32_t vertex = 0;
    };
    std::vector<Use> uses(geometry.positions.size());
    std::vector<uint32_t> old_indices;
    old_indices.reserve(uses.size());
    for (const Part& part : geometry.parts) {
        for (uint32_t index = part.first_triangle; index < part.first_triangle + part.triangle_count; ++index) {
            for (int corner = 0; corner < 3; ++corner) {
                uint32_t& vertex = geometry.triangles[index][corner];
                if (uses[vertex].object != part.object) {
                    uses[vertex] = {part.object, static_cast<uint32_t>(old_indices.size())};
                    old_indices.push_back(vertex);
                }
                vertex = uses[vertex].vertex;
            }
        }
    }
    return old_indices;
}

/// Takes the list by value, so that its memory is freed before the next list is gathered.
template <class T>
std::vector<T> gather(std::vector<T> list, const std::vector<uint32_t>& indices, const T& for_not_finite) {
    std::vector<T> gathered(list.empty() ? 0 : indices.size());
    for_each_index(gathered.size(), [&](size_t index) {
        const T& value = list[indices[index]];
        gathered[index] = glm::any(glm::isnan(value)) || glm::any(glm::isinf(value)) ? for_not_finite : value;
    });
    return gathered;
}

/// Welds equal vertices if the mesh is a triangle soup, as in STL.
void weld_vertices(const Model& model, Geometry& geometry) {
    if (!model.normals.empty() || model.deformer || geometry.positions.size() < 2 * geometry.triangles.size()) return;
    const std::vector<uint32_t> welded = weld(geometry.positions);
    for_each_index(geometry.triangles.size(), [&](size_t index) {
        for (int corner = 0; corner < 3; ++corner) {
            uint32_t& vertex = geometry.triangles[index][corner];
            bool equal = true;
            for_each_attribute([&](const auto& list,
                                   auto) { equal = equal && (list.empty() || list[vertex] == list[welded[vertex]]); },
                               model);
            if (equal) vertex = welded[vertex];
        }
    });
}

/// Moves the vertices that are in use to `geometry`. Returns each vertex's old index.
std::vector<uint32_t> keep_vertices(Model& model, Geometry& geometry) {
    weld_vertices(model, geometry);
    std::vector<uint32_t> used = renumber_vertices(geometry);
    geometry.positions = gather(std::move(geometry.positions), used, vec3(0));
    for_each_attribute([&](auto& to, auto& from, auto blank) { to = gather(std::move(from), used, blank); }, geometry,
                       model);
    return used;
}

/// The AABBs of an evenly spaced sample of the primitives.
std::vector<Bounds> sample_of(const Model& model, const std::vector<TriangleStatus>& statuses,
                              std::span<const Bounds> others) {
    const size_t step = 1 + (statuses.size() + others.size()) / 4096;
    std::vector<Bounds> sample;
    for (size_t index = 0; index < statuses.size(); index += step) {
        if (statuses[index] == TriangleStatus::kept) sample.push_back(triangle_box(model, index));
    }
    for (size_t index = 0; index < others.size(); index += step) {
        if (!others[index].empty()) sample.push_back(others[index]);
    }
    return sample;
}

RoundingCensus census_of(const Model& model, const std::vector<TriangleStatus>& statuses, const dvec3& origin) {
    RoundingCensus census(origin);
    std::mutex mutex;
    for_each_block(statuses.size(), 65'536, [&](size_t begin, size_t end) {
        RoundingCensus block(origin);
        for (size_t index = begin; index < end; ++index) {
            if (statuses[index] == TriangleStatus::kept) block.add(triangle_box(model, index));
        }
        const std::scoped_lock lock(mutex);
        census.add(block);
    });
    return census;
}

/// Fills in the origin, the single-precision positions and the bounds. Returns each triangle's status.
std::vector<TriangleStatus> round_positions(Model& model, std::span<const Bounds> others, Shapes& shapes) {
    Geometry& geometry = shapes.geometry;
    std::vector<TriangleStatus> statuses(model.triangles.size(), TriangleStatus::kept);
    classify_triangles(model, model.positions, statuses);
    shapes.bounds = object_bounds(model, statuses);
    Bounds all;
    for (const Bounds& each : shapes.bounds) all.grow(each);
    for (const Bounds& each : others) all.grow(each);
    geometry.origin = origin_for(all, sample_of(model, statuses, others));
    shapes.rounding = census_of(model, statuses, geometry.origin);
    geometry.positions.resize(model.positions.size());
    for_each_index(model.positions.size(),
                   [&](size_t index) { geometry.positions[index] = model.positions[index] - geometry.origin; });

    // Rounding to floats can make a triangle degenerate.
    const auto kept = std::count(statuses.begin(), statuses.end(), TriangleStatus::kept);
    classify_triangles(model, geometry.positions, statuses);
    if (std::count(statuses.begin(), statuses.end(), TriangleStatus::kept) != kept)
        shapes.bounds = object_bounds(model, statuses);
    model.positions = std::vector<dvec3>();
    return statuses;
}

animation::Deformer renumbered(animation::Deformer deformer, const std::vector<uint32_t>& old_indices) {
    const auto influences = std::exchange(deformer.influences, {});
    const auto morph_deltas = std::exchange(deformer.morph_deltas, {});
    for (const uint32_t vertex : old_indices) {
        deformer.influences.push_back(influences[vertex]);
        deformer.morph_deltas.push_back(morph_deltas[vertex]);
    }
    return deformer;
}

}  // namespace

Shapes finish_shapes(Model& model, std::span<const Material> materials, std::span<const Bounds> others,
                     const Progress& progress) {
    Shapes shapes;
    Geometry& geometry = shapes.geometry;
    progress.report(0, "Checking triangles");
    const std::vector<TriangleStatus> statuses = round_positions(model, others, shapes);
    shapes.dropped = {static_cast<uint64_t>(std::count(statuses.begin(), statuses.end(), TriangleStatus::no_area)),
                      static_cast<uint64_t>(std::count(statuses.begin(), statuses.end(), TriangleStatus::not_finite))};
    progress.report(0.2, "Checking triangles");
    keep_triangles(model, statuses, geometry);
    std::vector<uint32_t> old_indices = keep_vertices(model, geometry);
    if (!model.deformer) old_indices = std::vector<uint32_t>();
    mark_back_to_back(materials, geometry);
    const std::vector<uint32_t> copied = complete_normals(geometry, model.smoothing, progress.slice(0.4, 1));
    if (model.deformer) {
        for (const uint32_t vertex : copied) old_indices.push_back(old_indices[vertex]);
        shapes.deformer = renumbered(std::move(*model.deformer), old_indices);
    }
    return shapes;
}

}  // namespace gnomon
