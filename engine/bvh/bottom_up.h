#pragma once

#include <tbb/parallel_invoke.h>

#include "engine/bvh/binary_tree.h"

namespace gnomon {

/// Visits a subtree from the leaves up, its top `parallel_levels` on several threads. An inner node gets its children's
/// results: the calls are `at_leaf(index)` and `at_inner(index, left, right)`.
template <class AtLeaf, class AtInner>
auto visit_bottom_up(const BinaryTree& tree, const AtLeaf& at_leaf, const AtInner& at_inner, uint32_t index,
                     int parallel_levels) -> decltype(at_leaf(index)) {
    const TreeNode& node = tree[index];
    if (node.is_leaf()) return at_leaf(index);
    const auto visit = [&](uint32_t child) {
        return visit_bottom_up(tree, at_leaf, at_inner, child, parallel_levels - 1);
    };
    if (parallel_levels <= 0) return at_inner(index, visit(node.left), visit(node.right));
    decltype(at_leaf(index)) left{};
    decltype(at_leaf(index)) right{};
    tbb::parallel_invoke([&] { left = visit(node.left); }, [&] { right = visit(node.right); });
    return at_inner(index, left, right);
}

/// The same for a whole tree, which must not be empty.
template <class AtLeaf, class AtInner>
auto visit_bottom_up(const BinaryTree& tree, const AtLeaf& at_leaf, const AtInner& at_inner) {
    constexpr size_t nodes_per_task = 512;
    return visit_bottom_up(tree, at_leaf, at_inner, 0, static_cast<int>(std::bit_width(tree.size() / nodes_per_task)));
}

}  // namespace gnomon
