#pragma once

#include <span>

#include "engine/bvh/packed_tree.h"
#include "engine/render/device/step.h"
#include "kernels/common/ray_types.h"

namespace gnomon {

/// How neighbours among some rays lie to each other.
enum class Coherence : uint8_t {
    none,
    bundles,  ///< side by side
    fans,     ///< and from one point
};

/// By a few runs of the list. `scene_size` is the diagonal of the scene's bounds.
Coherence coherence_of(std::span<const shared::RayRecord> rays, double scene_size);

/// All that bears on how a pass can go through the tree, and how it does so best.
struct WalkCase {
    const Pass& pass;
    const Device& device;
    const TreeShape& tree;
    bool has_instances = false;
    Size items;
    Coherence coherence = Coherence::none;
    const Defines& defines;  ///< of the pass itself

    /// Whether the walk is another than the plain one here, in groups that suit it.
    bool allows(Walk walk) const;
    Walk best() const;
    /// A work-group that suits the walk.
    Size group_for(Walk walk) const;

    /// Turns a step for one ray an item into one that walks as the choice says, or plainly if that cannot be. Returns
    /// the macros of its kernel.
    Defines apply(const KernelChoice& choice, Step& step) const;
};

}  // namespace gnomon
