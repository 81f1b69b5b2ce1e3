#pragma once

#include "engine/bvh/packed_tree.h"
#include "engine/render/device/step.h"

namespace gnomon {

/// Decides which BVH traversals a pass can take in one launch, and sets a step up for one of them.
struct TraversalPlanner {
    Workload workload;
    const Device& device;
    const TreeShape& tree;
    Size items;

    /// Whether a work-item takes a batch of rays or pixels, to fill a CPU's vector lanes.
    bool takes_batches() const;
    /// Whether the pass, the device and the scene allow that traversal, given a work-group that suits it.
    bool allows(TraversalMethod method) const;
    /// The traversals that may be the fastest. The first is taken until they have been measured.
    std::vector<TraversalMethod> candidates() const;
    /// The default work-group for that traversal.
    Size group_for(TraversalMethod method) const;

    /// Sets up a step, planned so far for one ray a work-item, for the chosen traversal. It falls back to the plain
    /// one if the choice is not possible. Returns the macros that select the traversal in the kernel.
    Defines apply(const KernelChoice& choice, Step& step) const;
};

}  // namespace gnomon
