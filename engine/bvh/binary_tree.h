#pragma once

#include "engine/bvh/simd_box.h"
#include "engine/bvh/uninitialized_vector.h"

namespace gnomon {

/// The children lie in the fourth lanes of the box, so that a node takes 32 bytes and loads as two vectors.
struct alignas(16) TreeNode {
    static constexpr uint32_t none = ~0U;

    vec3 min;
    uint32_t left;  ///< a child; for a leaf, its index among the leaves
    vec3 max;
    uint32_t right;  ///< `none` for a leaf

    static TreeNode of(const SimdBox& box, uint32_t left, uint32_t right = none) {
        auto node = std::bit_cast<TreeNode>(box);
        node.left = left;
        node.right = right;
        return node;
    }

    bool is_leaf() const { return right == none; }
    SimdBox box() const {
        const auto lanes = std::bit_cast<SimdBox>(*this);
        return {xyz_of(lanes.min), xyz_of(lanes.max)};
    }
};

/// A binary BVH, as the host builds it. The root is node 0, unless there are no nodes. A leaf that a spatial split has
/// cut appears once for each piece.
using BinaryTree = UninitializedVector<TreeNode>;

/// An inner node with the box that fits its two children.
inline TreeNode fitted_parent(const BinaryTree& tree, uint32_t left, uint32_t right) {
    return TreeNode::of(join(tree[left].box(), tree[right].box()), left, right);
}

}  // namespace gnomon
