#pragma once

#include <span>
#include <stop_token>

#include "engine/bvh/binary_tree.h"
#include "kernels/common/bvh_types.h"

namespace gnomon {

struct SahConfig {
    /// More bins find better splits, and build time grows in step.
    int object_bins = 32;
    int spatial_bins = 32;
    /// Spatial splits are tried where an object split's halves overlap by this fraction of the whole scene's area...
    float min_overlap = 1e-4F;
    /// ...and by this fraction of their parent's side across the split. Less overlap is not worth the clipping.
    float min_overlap_of_side = 0.02F;
    /// A ray through the overlap of two halves visits both even if it hits something in the first, which the SAH leaves
    /// out. So against a spatial split, an object split also pays for this fraction of its references in the overlap.
    float overlap_penalty = 0.1F;
    /// The budget for spatial splits: they may add this many references for each leaf...
    float split_budget_ratio = 8;
    /// ...but beyond this number only a quarter of a reference for each, which bounds the memory that a huge scene
    /// takes.
    size_t split_budget_count = size_t{1} << 20;
    /// Below this depth references are split at the median, which bounds the depth whatever the input.
    int sah_depth = 36;
};

/// Builds a BVH top down by the binned surface area heuristic (SAH), with spatial splits (SBVH), on every core. After a
/// request to stop it soon returns a tree that is of no use.
BinaryTree build_sah_tree(std::span<const shared::Leaf> leaves, const SahConfig& config = {},
                          const std::stop_token& stop = {});

}  // namespace gnomon
