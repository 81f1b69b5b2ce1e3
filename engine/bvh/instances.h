#pragma once

#include "engine/bvh/primitives.h"
#include "engine/scene/pose.h"

namespace gnomon {

/// Makes the device's records of a scene's instances, as `Levels` numbers them.
class InstanceRecords {
public:
    explicit InstanceRecords(const Scene& scene);

    const PartShifts& part_shifts() const { return part_shifts_; }
    /// The instances that an animation clip may change, in ascending order.
    const std::vector<uint32_t>& animated() const { return animated_; }
    /// The objects whose records may depend on `object`, including itself.
    std::vector<uint32_t> dependants_of(uint32_t object) const;

    shared::Instance record_of(const Scene& scene, const Levels& levels, const Pose& pose, uint32_t instance) const;

private:
    PartShifts part_shifts_;
    std::vector<uint32_t> animated_;
    /// For each mesh that has faces back to back with other objects' faces: those objects' indices minus its own
    /// object's, modulo 2^32.
    std::map<uint32_t, std::set<uint32_t>> backings_;
    std::set<uint32_t> all_backings_;
    size_t object_count_;
};

/// The world-space box around a box in an instance's object space.
Box transform_box(const Box& box, const shared::Instance& instance);

}  // namespace gnomon
