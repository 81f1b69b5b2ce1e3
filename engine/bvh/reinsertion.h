#pragma once

#include <stop_token>

#include "engine/bvh/binary_tree.h"

namespace gnomon {

struct ReinsertionConfig {
    int max_iter_count = 12;
    /// Each iteration considers this fraction of the nodes, those with the largest parents...
    float batch_size_ratio = 0.2F;
    /// ...but no more than this many, which bounds the time that a huge scene takes.
    size_t max_nodes = size_t{1} << 18;
    /// The iterations end when one lowers the SAH cost by less than this fraction.
    double min_gain = 0.001;
    /// An iteration that would leave the tree deeper than this is undone.
    uint32_t max_depth = 62;
};

/// Moves subtrees to wherever they lower the SAH cost most. The best positions are searched for in parallel, and the
/// moves that do not conflict are then applied (after Meister and Bittner, "Parallel Reinsertion for Bounding Volume
/// Hierarchy Optimization", 2018).
void reinsert(BinaryTree& tree, const ReinsertionConfig& config = {}, const std::stop_token& stop = {});

}  // namespace gnomon
