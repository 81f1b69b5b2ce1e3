#pragma once

#include "engine/bvh/packed_tree.h"
#include "engine/compute/buffer.h"

namespace gnomon {

/// A tree that kernels can traverse.
struct DeviceTree {
    TreeShape shape;
    Buffer<uint32_t> nodes;
    Buffer<shared::Leaf> leaves;
};

/// A CPU tests eight boxes in the time of one. On a GPU each costs registers and loads, and four is the best trade.
inline uint32_t tree_width_for(const Device& device) {
    return device.kind == DeviceKind::cpu ? 8 : 4;
}

inline DeviceTree upload(const Context& context, const PackedTree& tree) {
    return {tree.shape,
            {context, std::span(tree.nodes), "the tree's nodes"},
            {context, std::span(tree.leaves), "the tree's triangles"}};
}

}  // namespace gnomon
