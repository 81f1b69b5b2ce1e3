#pragma once

#include <string>

#include "engine/bvh/device_tree.h"

namespace gnomon::test {

/// What a traversal of a whole BVH finds, without help from its builder.
struct TreeReport {
    std::string fault;  ///< the first fault found, if there is any
    TreeShape shape;
    size_t leaves = 0;
};

/// Reads the tree back. Every primitive must be in one leaf with its own corners, part and flags, every box must hold
/// all that is below it, and children must come largest first.
TreeReport check_tree(const DeviceTree& tree, const Scene& scene);

}  // namespace gnomon::test
