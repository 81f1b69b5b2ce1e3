#pragma once

#include "engine/bvh/device_tree.h"

namespace gnomon {

/// Chooses the subtrees that the TLAS is built over. An instance whose box holds many others, and little geometry of
/// its own, would make rays enter its BLAS for nothing. It is therefore opened into several subtrees, which the TLAS
/// sorts among the other instances (after Benthin et al., "Improved Two-Level BVHs using Partial Re-Braiding", 2017).
/// `roots` are the BLAS roots of the levels' ranges.
std::vector<shared::Subtree> rebraid(const Scene& scene, const Levels& levels, const DeviceTree& tree,
                                     std::span<const TreeRoot> roots);

}  // namespace gnomon
