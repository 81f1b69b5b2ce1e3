#pragma once

#include "engine/bvh/device_builder.h"

namespace gnomon {

/// Keeps the trees of meshes that deform in step with their vertices, on the device.
class Refitter {
public:
    Refitter() = default;
    /// For those roots of `trees`, which lie on the device after so many words.
    Refitter(const Context& context, const PackedTree& trees, size_t first_word, std::span<const TreeRoot> roots);

    /// Inside `Launcher::run`.
    void refit(const ListLauncher& lists, const PrimitiveBuffers& scene, const DeviceTree& tree) const;

private:
    /// The leaves, and then the nodes by their height.
    Buffer<int32_t> references_;
    std::vector<uint32_t> counts_;  ///< at each height
};

}  // namespace gnomon
