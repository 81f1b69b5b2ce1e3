#include "engine/compute/pace.h"

#include <algorithm>

namespace gnomon {

double Pace::max_work(bool starts_small) const {
    const double first_launch = starts_small ? 128 : 2048;
    constexpr double growth = 4;
    const double by_time = ms_per_work_ > 0 ? target_ms / ms_per_work_ : HUGE_VAL;
    return std::min({std::max(first_launch, growth * largest_finished_), by_time, ceiling_});
}

void Pace::finished(double work, double ms) {
    largest_finished_ = std::max(largest_finished_, work);
    const double measured = ms / work;
    // A very short launch is mostly overhead: it can show that work is cheap, but not that it is expensive.
    if (ms < 1 && measured > ms_per_work_) return;
    // The estimate rises at once and falls slowly, as cheap tiles of sky are often followed by expensive ones.
    ms_per_work_ = std::max(measured, 0.8 * ms_per_work_);
}

void Pace::was_cut(double work) {
    ceiling_ = std::min(ceiling_, work / 4);
}

void Pace::forget_speed() {
    ms_per_work_ = 0;
    largest_finished_ = 0;
}

}  // namespace gnomon
