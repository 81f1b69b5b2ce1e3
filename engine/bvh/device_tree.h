#pragma once

#include "engine/bvh/packed_tree.h"
#include "engine/compute/buffer.h"

namespace gnomon {

/// The BVH on the device: every BLAS and then the TLAS, one after another in the same buffers.
struct DeviceTree {
    TreeShape shape;  ///< of the TLAS and the BLASes together
    Buffer<uint32_t> nodes;
    Buffer<shared::Leaf> leaves;
    // The words and leaves that the BLASes take. The TLAS starts after them.
    size_t node_words = 0;
    size_t leaf_count = 0;

    shared::Tlas tlas() const { return {static_cast<int32_t>(node_words / 4), static_cast<uint32_t>(leaf_count)}; }
    /// Makes room for this many more words and leaves after the BLASes, where the TLAS was.
    void make_room(const Context& context, size_t more_words, size_t more_leaves);
    /// Relocates BLASes that the host has built, and appends them on the device.
    void add(const Context& context, PackedTree& trees);

    struct Child {
        int32_t reference;
        Box box;
    };
    /// Reads a node back from the device.
    std::vector<Child> children_of(int32_t node) const;
};

/// The BVH's branching factor. A CPU tests eight boxes in the time of one. On a GPU each costs registers and loads, and
/// four is the best trade.
inline uint32_t tree_width_for(const Device& device) {
    return device.kind == DeviceKind::cpu ? 8 : 4;
}

}  // namespace gnomon
