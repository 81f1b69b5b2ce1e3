#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/render/film/summary.h"
#include "engine/support/size.h"

namespace gnomon {

struct PassTime {
    std::string name;
    double ms = 0;  ///< on the device
    double rays = 0;
};

/// Describes the picture that the display holds.
struct FrameReport {
    Size size;             ///< smaller than the viewport while the resolution is dropped
    uint32_t samples = 0;  ///< so far
    uint32_t target_samples = 0;
    double frame_ms = 0;  ///< wall time from the first launch until the display held the picture
    std::vector<PassTime> passes;
    float adaptation = 0;  ///< the stops that the automatic exposure has added
    FilmSummary summary;
};

}  // namespace gnomon
