#pragma once

#include <cstdint>
#include <vector>

#include "engine/bvh/box.h"

namespace gnomon {

struct TreeNode {
    static constexpr uint32_t none = ~0U;

    Box box;
    uint32_t left = none;   ///< a child; for a leaf, its index among the leaves
    uint32_t right = none;  ///< `none` for a leaf

    bool is_leaf() const { return right == none; }
};

/// A binary BVH, as the host builds it. The root is node 0, unless there are no nodes. A leaf that a spatial split has
/// cut appears once for each piece.
using BinaryTree = std::vector<TreeNode>;

}  // namespace gnomon
