#include "engine/bvh/levels.h"

#include <numeric>
#include <set>

#include "engine/scene/pose.h"

namespace gnomon {

Levels::Levels(const Scene& scene) : geometry_(scene.geometry) {
    const uint32_t first_part = first_baked_part(*geometry_);
    const uint32_t first = first_baked_triangle(*geometry_);
    ranges_.push_back({first_part, static_cast<uint32_t>(geometry_->parts.size() + scene.spheres.size() - first_part),
                       first, primitive_count(scene) - first});
    for (const StoredMesh& mesh : geometry_->meshes) {
        ranges_.push_back(
            {mesh.first_part, mesh.part_count, mesh.first_triangle, mesh.triangle_count, mesh.deformer != nullptr});
    }
    std::vector<uint32_t> all(scene.objects.size());
    std::iota(all.begin(), all.end(), 0);
    lift(scene, all);
}

void Levels::lift(const Scene& scene, std::span<const uint32_t> objects) {
    std::set<uint32_t> moved;
    for (const uint32_t object : objects) {
        if (!has_identity_edit(scene.objects[object]) && lifted_.try_emplace(object).second) moved.insert(object);
    }
    if (moved.empty()) return;
    const auto add = [&](uint32_t object, const PrimitiveRange& range) {
        lifted_[object].push_back(instance_count());
        objects_.push_back(object);
        ranges_.push_back(range);
    };
    const auto parts = static_cast<uint32_t>(geometry_->parts.size());
    for (uint32_t index = ranges_.front().first_part; index < parts; ++index) {
        const Part& part = geometry_->parts[index];
        if (!moved.contains(part.object)) continue;
        if (index == ranges_.front().first_part || geometry_->parts[index - 1].object != part.object)
            add(part.object, {index, 0, part.first_triangle, 0});
        ++ranges_.back().part_count;
        ranges_.back().count += part.triangle_count;
    }
    const auto triangles = static_cast<uint32_t>(geometry_->triangles.size());
    for (uint32_t index = 0; index < scene.spheres.size(); ++index) {
        const uint32_t object = scene.spheres[index].object;
        if (moved.contains(object)) add(object, {parts + index, 1, triangles + index, 1});
    }
}

uint32_t Levels::range_of(uint32_t instance) const {
    const size_t stored = geometry_->instances.size();
    return 1 + static_cast<uint32_t>(instance < stored ? geometry_->instances[instance].mesh
                                                       : geometry_->meshes.size() + instance - stored);
}

uint32_t Levels::object_of(uint32_t instance) const {
    const size_t stored = geometry_->instances.size();
    return instance < stored ? geometry_->instances[instance].object : objects_[instance - stored];
}

std::vector<uint32_t> Levels::instances_of(uint32_t object) const {
    std::vector<uint32_t> instances;
    for (const MeshInstance& each : gnomon::instances_of(*geometry_, object))
        instances.push_back(static_cast<uint32_t>(&each - geometry_->instances.data()));
    if (const auto own = lifted_.find(object); own != lifted_.end())
        instances.insert(instances.end(), own->second.begin(), own->second.end());
    return instances;
}

}  // namespace gnomon
