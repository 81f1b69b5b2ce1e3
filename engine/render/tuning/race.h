#pragma once

#include <random>
#include <vector>

#include "engine/render/tuning/frame_timer.h"

namespace gnomon {

/// Times whole frames under several launch settings, in rounds. In a round every entrant draws the frame once. A slow
/// frame is cut into bands of rows, and all entrants draw one band, in random order, before any draws the next. So
/// whatever else loads the device, it favours none of them.
class Race {
public:
    struct Config {
        Size picture;
        double band_ms = 0;       ///< the device time that a band aims at
        double ms_per_pixel = 0;  ///< an estimate, which sizes the first band
    };

    /// The timer must outlive it.
    Race(FrameTimer& timer, const Config& config) : timer_(timer), config_(config) {}

    /// The first entrant is the incumbent. Bands are cut to suit its work-groups, so they never handicap it.
    void start_round(std::vector<LaunchSettings> entrants);
    /// Has one entrant draw one band, and says whether the round goes on.
    bool step();
    /// Of each entrant, summed over the round's bands.
    const std::vector<KernelTimes>& times() const { return times_; }

private:
    void start_band();

    FrameTimer& timer_;
    Config config_;
    std::vector<LaunchSettings> entrants_;
    std::vector<KernelTimes> times_;
    Rows band_;
    std::vector<size_t> waiting_;  ///< the entrants that have yet to draw this band
    std::minstd_rand random_;
};

}  // namespace gnomon
