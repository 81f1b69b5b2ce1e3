#pragma once

#include "engine/render/settings.h"

namespace gnomon {

/// What tuning found for one device and driver. It is used wherever the settings leave a choice open.
struct Tuning {
    std::map<std::string, KernelChoice, std::less<>> kernels;
    /// Scenes with at most this many primitives are traced faster exhaustively than through the BVH.
    uint32_t exhaustive_up_to = 0;

    bool operator==(const Tuning&) const = default;
};

}  // namespace gnomon
