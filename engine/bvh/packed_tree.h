#pragma once

#include <span>
#include <stop_token>

#include "engine/bvh/binary_tree.h"
#include "engine/scene/scene.h"
#include "kernels/bvh_types.h"

namespace gnomon {

/// A tree in the device's layout, on the host.
struct PackedTree {
    std::vector<shared::Node> nodes;  ///< never empty: the root is an inner node, even of an empty scene
    std::vector<shared::Leaf> leaves;
    /// The most entries that a ray's stack can ever hold.
    uint32_t stack_entries = 0;
};

/// Lays nodes and leaves out in the order of a walk, so that what is near in the tree is near in memory.
PackedTree pack(const BinaryTree& tree, std::span<const shared::Leaf> leaves);

/// The best tree that the host can build.
PackedTree build_on_host(const Scene& scene, const std::stop_token& stop = {});

}  // namespace gnomon
