#pragma once

#include "engine/bvh/packed_tree.h"
#include "engine/render/device/coherence.h"
#include "engine/render/device/step.h"

namespace gnomon {

/// Decides which BVH traversals a pass can take in one launch, and which of them is the default.
struct TraversalPlanner {
    const Pass& pass;
    const Device& device;
    const TreeShape& tree;
    bool has_instances = false;
    Size items;
    Coherence coherence = Coherence::none;
    const Defines& defines;  ///< those that the caller gives the pass, without the scene's

    /// Whether the pass, the device and the scene allow that traversal, given a work-group that suits it.
    bool allows(TraversalMethod method) const;
    TraversalMethod best() const;
    /// The default work-group for that traversal.
    Size group_for(TraversalMethod method) const;

    /// Sets up a step, planned so far for one ray a work-item, for the chosen traversal. It falls back to the plain
    /// one if the choice is not possible. Returns the macros that select the traversal in the kernel.
    Defines apply(const KernelChoice& choice, Step& step) const;
};

}  // namespace gnomon
