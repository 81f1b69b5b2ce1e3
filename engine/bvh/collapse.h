#pragma once

#include <array>

#include "engine/bvh/binary_tree.h"

namespace gnomon {

/// The children of a wide node, as nodes of the binary tree.
struct WideChildren {
    static constexpr uint32_t max_count = 8;

    std::array<uint32_t, max_count> nodes{};
    uint32_t count = 0;
};

/// Chooses which nodes of a binary BVH become wide nodes. Dynamic programming finds the choice with the least SAH cost
/// (Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs", 2017). Leaves
/// are never merged, so only the wide nodes' costs differ between choices.
class Collapse {
public:
    /// The width is 4 or 8. The tree must outlive this.
    Collapse(const BinaryTree& tree, uint32_t width);

    /// The number of wide nodes in the subtree of one, with itself. The root is a wide node even in an empty tree.
    uint32_t node_count(uint32_t node) const { return tree_.size() > 1 ? choices_[node].node_count : 1; }
    /// The children of a wide node, in the order in which any-hit rays should visit them.
    WideChildren children_of(uint32_t node) const;

private:
    struct Choice {
        /// For each number of slots that the node may get in a wide node, four bits with how many of them its left
        /// child gets. With 0, the node stays whole in one slot.
        uint32_t left_slots;
        uint32_t node_count;
        float any_hit_priority;
    };

    template <uint32_t width>
    void choose();
    void fill_slots(uint32_t node, uint32_t slots, WideChildren& children) const;

    const BinaryTree& tree_;
    uint32_t width_;
    UninitializedVector<Choice> choices_;
};

}  // namespace gnomon
