#pragma once

#include <span>
#include <stop_token>

#include "engine/bvh/binary_tree.h"
#include "engine/scene/scene.h"
#include "kernels/common/bvh_types.h"

namespace gnomon {

/// What kernels and their launches need to know about a tree.
struct TreeShape {
    uint32_t width = 4;
    /// The most entries that a ray's stack can ever hold: one that marks the bottom, and along the worst path from the
    /// root, each node's children but one.
    uint32_t stack_entries = 0;
    /// How many nodes a line through the scene meets on average: their summed area over the root's.
    double cost = 0;
};

/// A tree in the device's layout, on the host.
struct PackedTree {
    TreeShape shape;
    std::vector<uint32_t> nodes;
    std::vector<shared::Leaf> leaves;
};

/// Merges nodes until they have `width` children, and lays nodes and leaves out in the order of a traversal, so that
/// what is near in the tree is near in memory.
PackedTree pack(const BinaryTree& tree, std::span<const shared::Leaf> leaves, uint32_t width);

/// The best tree that the host can build. After a request to stop it soon returns one that is of no use.
PackedTree build_on_host(const Scene& scene, uint32_t width, const std::stop_token& stop = {});

}  // namespace gnomon
