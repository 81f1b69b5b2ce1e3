#pragma once

#include <cmath>

namespace gnomon {

/// Learns how much work one kernel may be given in one launch, so that launches stay well within a GPU watchdog's
/// timeout. Work is counted in items times their weight.
class Pace {
public:
    /// The duration that launches aim at. It leaves room below 50 ms, since the parts of a picture differ in cost.
    static constexpr double target_ms = 25;

    /// A user's own kernel may be any number of times slower than ours, so it starts small.
    double max_work(bool starts_small = false) const;
    /// Whether that much work has been seen to take under a millisecond.
    bool is_brief(double work) const { return work <= largest_finished_ && work * ms_per_work_ < 1; }
    void finished(double work, double ms);
    /// The driver stopped a launch of this much work early, so later ones stay well below it.
    void was_cut(double work);
    /// Starts small again, as after a change of scene. The ceiling from launches that the driver cut short stays.
    void forget_speed();

private:
    double ms_per_work_ = 0;
    double largest_finished_ = 0;
    double ceiling_ = HUGE_VAL;
};

}  // namespace gnomon
