#pragma once

#include <stop_token>

#include "engine/bvh/binary_tree.h"

namespace gnomon {

struct ReinsertionConfig {
    /// Each iteration has about half the candidates of the one before, and gains less still.
    uint8_t max_iter_count = 12;
    /// The candidates are this fraction of the nodes, those with the largest parents...
    float batch_size_ratio = 0.2F;
    /// ...but no more than this many, which bounds the time that a huge scene takes.
    size_t max_nodes = size_t{1} << 18;
    /// No move puts a leaf deeper than this.
    uint8_t max_depth = 62;
};

/// Moves subtrees to wherever they lower the SAH cost most. The best positions are searched for in parallel, and the
/// moves that do not conflict are then applied (after Meister and Bittner, "Parallel Reinsertion for Bounding Volume
/// Hierarchy Optimization", 2018). Unlike theirs, an iteration after the first searches only for the nodes around which
/// the tree has changed, and for those whose move had to wait.
void reinsert(BinaryTree& tree, const ReinsertionConfig& config = {}, const std::stop_token& stop = {});

}  // namespace gnomon
