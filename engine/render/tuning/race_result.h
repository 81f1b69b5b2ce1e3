#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/render/tuning/picture_difference.h"
#include "engine/render/tuning/statistics.h"
#include "engine/support/size.h"

namespace gnomon {

/// What a race against a baseline has shown so far.
struct RaceResult {
    /// Those whose times are added up: the ones that differ from the baseline, if any do.
    std::vector<std::string> kernels;
    /// One for each kernel that differs, such as "trace_shadows: 16x4 against 8x8".
    std::vector<std::string> changes;
    Size size;
    size_t rounds = 0;
    double ms = 0;  ///< the median, as is the baseline's
    double baseline_ms = 0;
    std::optional<SpeedupInterval> speedup;  ///< once there are enough rounds
    std::optional<PictureDifference> picture;

    /// Such as "1.23 times as fast (1.20 to 1.27)" or "No difference (within 2%)". Empty without a `speedup`.
    std::string verdict() const;
};

}  // namespace gnomon
