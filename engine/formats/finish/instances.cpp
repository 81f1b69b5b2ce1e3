#include "engine/formats/finish/instances.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/scene/measures.h"

namespace gnomon {
namespace {

/// Appends the vertices of `more` to `geometry`, and updates the indices in the triangles of `more` to match.
void append_vertices(Geometry& geometry, Geometry& more) {
    const size_t before = geometry.positions.size();
    const size_t count = more.positions.size();
    require_within_limits(geometry.triangles.size() + more.triangles.size(), before + count);
    for (uvec3& corners : more.triangles) corners += static_cast<uint32_t>(before);
    const auto join = [&](auto& list, auto& added, auto none) {
        if (list.empty() && added.empty()) return;
        list.resize(before, none);
        list.insert(list.end(), added.begin(), added.end());
        list.resize(before + count, none);
        added = std::remove_reference_t<decltype(added)>();
    };
    join(geometry.positions, more.positions, vec3(0));
    for_each_attribute(join, geometry, more);
}

/// Appends everything in `more` except its meshes.
void append_triangles(Geometry& geometry, Geometry& more) {
    append_vertices(geometry, more);
    const auto kept = static_cast<uint32_t>(geometry.triangles.size());
    const auto counted = static_cast<uint32_t>(kept + geometry.dropped.size());
    for (const uint32_t place : more.dropped) geometry.dropped.push_back(counted + place);
    for (Part part : more.parts) {
        part.first_triangle += kept;
        geometry.parts.push_back(part);
    }
    geometry.triangles.insert(geometry.triangles.end(), more.triangles.begin(), more.triangles.end());
}

bool is_finite(const glm::dmat4x3& matrix) {
    double sum = 0;
    for (int column = 0; column < 4; ++column) sum += glm::length(matrix[column]);
    return sum < std::numeric_limits<float>::max();
}

}  // namespace

Instancer::Instancer(Model& model, const Progress& progress) : materials_(model.scene.materials), progress_(progress) {
    gaps_ = gaps_of(model, 0);
    const std::vector<Placement> placements = std::exchange(model.placements, {});
    stored_.instances.reserve(placements.size());
    uint64_t placed = 0;
    for (const Placement& placement : placements) {
        place(placement, placement.triangles_before + placed);
        placed += prototypes_.at(placement.prototype.get()).triangles;
    }
    const auto by_object = [](const MeshInstance& a, const MeshInstance& b) { return a.object < b.object; };
    if (!std::is_sorted(stored_.instances.begin(), stored_.instances.end(), by_object))
        std::stable_sort(stored_.instances.begin(), stored_.instances.end(), by_object);
    assign_part_objects();

    progress_.report(0.8, "Placing instances");
    stored_.clips = model.clips;
    std::vector<uint32_t> all(stored_.instances.size());
    std::iota(all.begin(), all.end(), 0);
    bounds_ = instance_bounds(stored_, Pose(stored_), {}, all);
}

uint64_t Instancer::number_of(const std::vector<Gap>& gaps, uint32_t triangle) {
    const auto after =
        std::partition_point(gaps.begin(), gaps.end(), [&](const Gap& gap) { return gap.triangle <= triangle; });
    return triangle + (after == gaps.begin() ? 0 : std::prev(after)->placed);
}

std::vector<Instancer::Gap> Instancer::gaps_of(const Model& model, uint32_t first_material) {
    std::vector<Gap> gaps;
    uint64_t placed = 0;
    for (const Placement& placement : model.placements) {
        placed += prototype_of(*placement.prototype, first_material + placement.first_material).triangles;
        if (gaps.empty() || gaps.back().triangle != placement.triangles_before)
            gaps.push_back({placement.triangles_before, 0});
        gaps.back().placed = placed;
    }
    return gaps;
}

const Instancer::Prototype& Instancer::prototype_of(Model& model, uint32_t first_material) {
    if (const auto known = prototypes_.find(&model); known != prototypes_.end()) return known->second;
    progress_.report(0.4, "Checking triangles");
    Prototype prototype{.gaps = gaps_of(model, first_material), .first_material = first_material};
    prototype.triangles = number_of(prototype.gaps, static_cast<uint32_t>(model.triangles.size()));
    store(finish_shapes(model, std::span(materials_).subspan(first_material), {}, {}), prototype);
    return prototypes_[&model] = std::move(prototype);
}

void Instancer::store(Shapes shapes, Prototype& prototype) {
    Geometry& own = shapes.geometry;
    prototype.dropped = shapes.dropped;
    std::shared_ptr<animation::Deformer> deformer;
    if (shapes.deformer) {
        deformer = std::make_shared<animation::Deformer>(std::move(*shapes.deformer));
        deformer->first_vertex = static_cast<uint32_t>(stored_.positions.size());
    }
    for (size_t index = 0; index < own.parts.size(); ++index) {
        Part& part = own.parts[index];
        part.material += prototype.first_material;
        const uint32_t place = number_in_file(own, part.first_triangle);
        const uint64_t number = number_of(prototype.gaps, place);
        // A run ends where the prototype places another one, so that a run's triangle numbers are consecutive.
        const auto continues = [&](const Run& run) {
            const uint32_t start =
                stored_.meshes[run.mesh].first_triangle - static_cast<uint32_t>(stored_.triangles.size());
            return run.object == part.object && number - run.first_number == place - number_in_file(own, start);
        };
        if (prototype.runs.empty() || !continues(prototype.runs.back())) {
            prototype.runs.push_back({static_cast<uint32_t>(stored_.meshes.size()), part.object, number});
            stored_.meshes.push_back(
                {.first_part = static_cast<uint32_t>(stored_.parts.size() + index),
                 .first_triangle = static_cast<uint32_t>(stored_.triangles.size() + part.first_triangle),
                 .origin = own.origin,
                 .deformer = deformer});
        }
        ++stored_.meshes.back().part_count;
        stored_.meshes.back().triangle_count += part.triangle_count;
    }
    append_triangles(stored_, own);
}

void Instancer::place(const Placement& placement, uint64_t first_number) {
    const Prototype& prototype = prototypes_.at(placement.prototype.get());
    dropped_.no_area += prototype.dropped.no_area;
    dropped_.not_finite += prototype.dropped.not_finite;
    const bool has_area = cofactors_of(dmat3(placement.transform)) != dmat3(0);
    for (const Run& run : prototype.runs) {
        if (!has_area || !is_finite(placement.transform)) {
            (has_area ? dropped_.not_finite : dropped_.no_area) += stored_.meshes[run.mesh].triangle_count;
            continue;
        }
        require_object_count(stored_.instances.size() + 1);
        stored_.instances.push_back({placement.transform, run.mesh, placement.first_object + run.object,
                                     static_cast<int32_t>(placement.first_material - prototype.first_material),
                                     first_number + run.first_number, placement.motion});
    }
    uint64_t placed = 0;
    for (Placement inner : placement.prototype->placements) {
        inner.transform = dmat4(placement.transform) * dmat4(inner.transform);
        inner.first_object += placement.first_object;
        inner.first_material += placement.first_material;
        place(inner, first_number + inner.triangles_before + placed);
        placed += prototypes_.at(inner.prototype.get()).triangles;
    }
}

/// Replaces the parts' object indices, which until now were relative to their prototypes, with those of the scene.
void Instancer::assign_part_objects() {
    std::vector<const MeshInstance*> first_instances(stored_.meshes.size());
    for (const MeshInstance& instance : stored_.instances) {
        if (first_instances[instance.mesh] == nullptr) first_instances[instance.mesh] = &instance;
    }
    for (size_t index = 0; index < first_instances.size(); ++index) {
        const StoredMesh& mesh = stored_.meshes[index];
        for (Part& part : std::span(stored_.parts).subspan(mesh.first_part, mesh.part_count)) {
            if (first_instances[index] == nullptr) part.backed_by.reset();
            part =
                placed_part(part, {.object = first_instances[index] == nullptr ? 0 : first_instances[index]->object});
        }
    }
}

void Instancer::add_to(Geometry& geometry) {
    if (gaps_.empty()) {
        geometry.clips = std::move(stored_.clips);
        return;
    }
    const auto kept = static_cast<uint32_t>(stored_.triangles.size());
    const uint64_t counted = kept + stored_.dropped.size();
    // The stored meshes come first, and have no place in the file's order. The unsigned sums wrap around on purpose.
    stored_.gaps.push_back({kept, 0 - counted});
    for (const Gap& gap : gaps_) {
        const auto dropped_before =
            static_cast<uint32_t>(std::lower_bound(geometry.dropped.begin(), geometry.dropped.end(), gap.triangle) -
                                  geometry.dropped.begin());
        stored_.gaps.push_back({kept + gap.triangle - dropped_before, gap.placed - counted});
    }
    stored_.dropped_in_all = geometry.dropped.size() + dropped_.no_area + dropped_.not_finite;
    stored_.origin = geometry.origin;
    append_triangles(stored_, geometry);
    geometry = std::move(stored_);
}

}  // namespace gnomon
