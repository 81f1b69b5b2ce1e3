#pragma once

#include "engine/compute/compute.h"
#include "engine/support/stopwatch.h"

namespace gnomon {

/// Finds how fast the clock of kernels/profile/clock.h runs, by reading it before and after other work.
class DeviceClock {
public:
    explicit DeviceClock(Compute& compute);

    /// Whether kernels have a clock to read.
    bool exists() const { return exists_; }
    /// To about 1%. It waits if too little time has passed since the construction.
    double ms_per_tick();

private:
    struct Reading {
        uint32_t ticks = 0;
        double ms = 0;  ///< by the host's clock
        double error_ms = HUGE_VAL;
    };

    Reading read();

    Compute& compute_;
    Stopwatch watch_;
    Buffer<uint32_t> ticks_;
    Reading first_;
    bool exists_ = false;
};

}  // namespace gnomon
