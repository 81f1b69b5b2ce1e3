#pragma once

#include <optional>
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
    /// With `only`, just that kernel is timed; see `FrameTimer::time_each`.
    void start_round(std::vector<Entrant> entrants, std::string only = {});
    /// Starts a round that also compares the two pictures, and whose times are therefore not quite fair.
    void start_comparing(const Entrant& incumbent, const Entrant& challenger, float tolerance);
    /// Has one entrant draw one band, and says whether the round goes on.
    bool step();
    /// Of each entrant, summed over the round's bands.
    const std::vector<KernelTimes>& times() const { return times_; }
    /// Of the last round that compared.
    const PictureDifference& difference() const { return difference_; }

private:
    void start_band();
    KernelTimes draw(size_t entrant);

    FrameTimer& timer_;
    Config config_;
    std::vector<Entrant> entrants_;
    std::string only_;
    std::optional<float> tolerance_;  ///< if the round compares
    PictureDifference difference_;
    std::vector<KernelTimes> times_;
    Rows band_;
    std::vector<size_t> waiting_;  ///< the entrants that have yet to draw this band
    std::mt19937 random_{std::random_device()()};
};

}  // namespace gnomon
