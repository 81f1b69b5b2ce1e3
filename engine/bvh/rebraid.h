#pragma once

#include "engine/bvh/device_tree.h"

namespace gnomon {

/// What the top level is built over. An instance whose box holds many others, and little of its own, would make their
/// rays enter it for nothing, so it comes as several subtrees, which the top level weaves among them (after Benthin et
/// al., "Improved Two-Level BVHs using Partial Re-Braiding", 2017). `roots` are those of the levels' ranges.
std::vector<shared::Subtree> rebraid(const Scene& scene, const Levels& levels, const DeviceTree& tree,
                                     std::span<const TreeRoot> roots);

}  // namespace gnomon
