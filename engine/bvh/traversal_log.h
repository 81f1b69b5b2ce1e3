#pragma once

#include <span>

#include "engine/bvh/device_tree.h"

namespace gnomon {

struct LoggedVisit {
    Box box;
    uint32_t depth = 0;
    bool is_leaf = false;
};

/// The boxes of the references that a ray visited, in their order. It reads the nodes back from the device. A box in a
/// BLAS is given as the world-space box around it.
std::vector<LoggedVisit> read_traversal_log(const DeviceTree& tree, const Buffer<shared::Instance>& instances,
                                            std::span<const int32_t> references);

}  // namespace gnomon
