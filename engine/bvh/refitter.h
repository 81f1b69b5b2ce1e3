#pragma once

#include "engine/bvh/device_builder.h"

namespace gnomon {

/// Refits the BLASes of deforming meshes to their vertices, on the device.
class Refitter {
public:
    Refitter() = default;
    /// Prepares to refit the given roots of `trees`, whose nodes start at `first_word` on the device.
    Refitter(const Context& context, const PackedTree& trees, size_t first_word, std::span<const TreeRoot> roots);

    /// Call this inside `Launcher::run`.
    void refit(const ListLauncher& lists, const PrimitiveBuffers& scene, const DeviceTree& tree) const;

private:
    /// The leaves, and then the nodes by their height.
    Buffer<int32_t> references_;
    std::vector<uint32_t> counts_;  ///< of the references at each height
};

}  // namespace gnomon
