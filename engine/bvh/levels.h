#pragma once

#include <map>
#include <span>

#include "engine/scene/scene.h"

namespace gnomon {

/// Consecutive primitives that have a BLAS to themselves. Spheres count as parts after the geometry's.
struct PrimitiveRange {
    uint32_t first_part = 0;
    uint32_t part_count = 0;
    uint32_t first = 0;
    uint32_t count = 0;
    bool deforms = false;
};

/// Divides a scene into BLASes (bottom-level acceleration structures). All baked geometry shares one. Each stored mesh
/// has its own, and so has each baked object that has been moved, which is lifted out to become an instance. With more
/// than one BLAS, a TLAS (top-level acceleration structure) joins them.
class Levels {
public:
    explicit Levels(const Scene& scene);

    /// Turns those of the objects that have moved into instances, permanently.
    void lift(const Scene& scene, std::span<const uint32_t> objects);

    bool is_two_level() const { return ranges_.size() > 1; }
    /// One range for each BLAS: the baked geometry's, the stored meshes', and then the lifted objects'.
    const std::vector<PrimitiveRange>& ranges() const { return ranges_; }
    bool is_lifted(uint32_t object) const { return lifted_.contains(object); }

    // The geometry's instances come first, and then one for each range that was lifted.
    uint32_t instance_count() const { return static_cast<uint32_t>(geometry_->instances.size() + objects_.size()); }
    uint32_t range_of(uint32_t instance) const;
    uint32_t object_of(uint32_t instance) const;
    std::vector<uint32_t> instances_of(uint32_t object) const;

private:
    std::shared_ptr<const Geometry> geometry_;
    std::vector<PrimitiveRange> ranges_;
    std::vector<uint32_t> objects_;                     ///< the object of each lifted range
    std::map<uint32_t, std::vector<uint32_t>> lifted_;  ///< each lifted object's instances
};

/// The index of a hit's instance among the geometry's instances, unless it is a lifted object or no instance.
inline std::optional<uint32_t> stored_instance(const Geometry& geometry, int instance) {
    return static_cast<size_t>(instance) < geometry.instances.size() ? std::optional<uint32_t>(instance) : std::nullopt;
}

}  // namespace gnomon
