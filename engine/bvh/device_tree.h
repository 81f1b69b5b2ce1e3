#pragma once

#include "engine/bvh/packed_tree.h"
#include "engine/compute/buffer.h"

namespace gnomon {

/// A tree that kernels can walk.
struct DeviceTree {
    Buffer<shared::Node> nodes;
    Buffer<shared::Leaf> leaves;
    uint32_t stack_entries = 0;
};

inline DeviceTree upload(const Context& context, const PackedTree& tree) {
    return {{context, std::span(tree.nodes), "the tree's nodes"},
            {context, std::span(tree.leaves), "the tree's triangles"},
            tree.stack_entries};
}

}  // namespace gnomon
