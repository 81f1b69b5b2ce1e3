#pragma once

#include "engine/options/options.h"

namespace gnomon {

struct Shot {
    Settings settings;
    std::optional<Playhead> playhead;
};

/// What each picture of a sequence shows.
class Shots {
public:
    /// The scene must outlive it. Throws if the sequence cannot be made of it.
    Shots(const Options& options, const Scene& scene, Settings settings);

    uint32_t count() const { return count_; }
    /// At this pace a clip takes its own time.
    double per_second() const;
    /// The seconds of the clip, the degrees of the turn, or the hour of the day.
    double step_at(uint32_t number) const;
    Shot at(uint32_t number) const;

private:
    Camera turned(double degrees) const;
    void back_off_for_the_turn(const Options& options);

    Sequence sequence_;
    const Scene& scene_;
    Settings settings_;
    uint32_t count_;
    double seconds_ = 0;            ///< of the clip
    std::vector<double> daylight_;  ///< the hours of its minutes
};

}  // namespace gnomon
