#pragma once

#include <map>
#include <span>

#include "engine/scene/scene.h"

namespace gnomon {

/// Primitives that follow one another, and have a tree to themselves. Spheres are parts after the geometry's.
struct PrimitiveRange {
    uint32_t first_part = 0;
    uint32_t part_count = 0;
    uint32_t first = 0;
    uint32_t count = 0;
    bool deforms = false;
};

/// Which trees a scene is traced through. All that is baked has one. So has each stored mesh, and each baked object
/// that has been moved, which is lifted out to become an instance. With more than one, a top level joins them.
class Levels {
public:
    explicit Levels(const Scene& scene);

    /// Lifts those of the objects that have left their places, for good.
    void lift(const Scene& scene, std::span<const uint32_t> objects);

    bool is_two_level() const { return ranges_.size() > 1; }
    /// That of all that is baked, those of the stored meshes, and then those that were lifted.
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
    std::vector<uint32_t> objects_;                     ///< of the ranges that were lifted
    std::map<uint32_t, std::vector<uint32_t>> lifted_;  ///< each object's instances among those
};

/// The number among the geometry's instances of a hit's, if it is one of them.
inline std::optional<uint32_t> stored_instance(const Geometry& geometry, int instance) {
    return static_cast<size_t>(instance) < geometry.instances.size() ? std::optional<uint32_t>(instance) : std::nullopt;
}

}  // namespace gnomon
