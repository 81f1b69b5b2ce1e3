#pragma once

#include "app/viewport/walking.h"

namespace gnomon {

/// A good place from which to start a walk through a model.
struct Interior {
    dvec3 floor{0};
    dvec3 heading{0};  ///< horizontal, along the longest view from there
    /// Of the space above the model's floors, roofs and terrain, the share that has walls around it.
    double share = 0;

    /// A house on its plot has a share of 0.2 to 0.5, since the air above the plot and the roof counts too.
    bool is_most_of_model() const { return share >= 0.15; }
};

/// Samples the scene's bounds with two batches of rays, for level floors with headroom and with walls around them. A
/// court counts, and the inside of a solid does not. Empty if there is no such floor.
std::optional<Interior> find_interior(const WalkSpace& space, const Bounds& bounds, const RayCaster& cast);

}  // namespace gnomon
