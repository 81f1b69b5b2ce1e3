#pragma once

#include <span>
#include <stop_token>

#include "engine/bvh/binary_tree.h"
#include "engine/bvh/primitives.h"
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

/// One of several trees that share their buffers.
struct TreeRoot {
    int32_t reference = 0;
    TreeShape shape;
};

/// Trees in the device's layout, on the host.
struct PackedTree {
    std::vector<TreeRoot> roots;
    std::vector<uint32_t> nodes;
    std::vector<shared::Leaf> leaves;
};

/// Merges nodes until they have `width` children, and lays nodes and leaves out in the order of a traversal, so that
/// what is near in the tree is near in memory.
PackedTree pack(const BinaryTree& tree, std::span<const shared::Leaf> leaves, uint32_t width);

/// Makes the references right for trees that lie after so many words and leaves.
void relocate(PackedTree& trees, size_t node_words, size_t leaves);

/// The best trees that the host can build, for those of the ranges. After a request to stop it soon returns ones that
/// are of no use.
PackedTree build_on_host(const Scene& scene, const Levels& levels, std::span<const uint32_t> ranges, uint32_t width,
                         const std::stop_token& stop = {});

}  // namespace gnomon
