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
    /// The maximum number of entries on a ray's stack: the sentinel at the bottom and, along the worst path from the
    /// root, all but one of each node's children.
    uint32_t stack_entries = 0;
    /// The SAH cost: how many nodes a line through the scene hits on average, which is their summed area over the
    /// root's.
    double cost = 0;
};

/// The root of one of several BLASes that share their buffers.
struct TreeRoot {
    int32_t reference = 0;
    TreeShape shape;
};

/// BLASes in the device's layout, on the host.
struct PackedTree {
    std::vector<TreeRoot> roots;
    std::vector<uint32_t> nodes;
    std::vector<shared::Leaf> leaves;
};

/// Collapses a binary BVH into nodes of `width` children, and lays nodes and leaves out in depth-first order, so that
/// what is near in the tree is near in memory. Every leaf must be in the tree.
PackedTree pack(const BinaryTree& tree, std::span<const shared::Leaf> leaves, uint32_t width);

/// Adjusts the references for trees that are to lie after `node_words` words of other nodes and `leaves` other leaves.
void relocate(PackedTree& trees, size_t node_words, size_t leaves);

/// Builds a BLAS for each of `ranges`, by SAH with spatial splits and then reinsertion. After a request to stop it soon
/// returns trees that are of no use.
PackedTree build_on_host(const Scene& scene, const Levels& levels, std::span<const uint32_t> ranges, uint32_t width,
                         const std::stop_token& stop = {});

}  // namespace gnomon
