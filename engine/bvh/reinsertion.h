#pragma once

#include <stop_token>

#include "engine/bvh/binary_tree.h"

namespace gnomon {

struct ReinsertionConfig {
    int max_iter_count = 12;
    /// Each round looks at this share of the nodes, those with the largest parents...
    float batch_size_ratio = 0.2F;
    /// ...but at no more than so many, which bounds the time that a huge scene takes.
    size_t most_nodes = size_t{1} << 18;
    /// The rounds end when one takes less than this share off the tree's cost.
    double least_gain = 0.001;
    /// A round that would leave the tree deeper than this is undone.
    uint32_t most_depth = 62;
};

/// Moves subtrees to wherever they make the summed area of the nodes least. The places are sought in parallel, and
/// moves that do not meet are then made (after Meister and Bittner, "Parallel Reinsertion for Bounding Volume Hierarchy
/// Optimization", 2018).
void reinsert(BinaryTree& tree, const ReinsertionConfig& config = {}, const std::stop_token& stop = {});

}  // namespace gnomon
