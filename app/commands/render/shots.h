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
    /// The scene must outlive this object. Throws if the sequence cannot be made from the scene.
    Shots(const Options& options, const Scene& scene, Settings settings);

    uint32_t count() const { return count_; }
    /// The frame rate, at which a clip plays at its true speed.
    double frame_rate() const;
    /// A picture's position in the sequence: seconds into the clip, degrees of the turntable, or the hour of the day.
    double step_at(uint32_t number) const;
    Shot at(uint32_t number) const;

private:
    Camera orbit_camera(double degrees) const;
    void frame_for_turntable(const Options& options);

    Sequence sequence_;
    const Scene& scene_;
    Settings settings_;
    uint32_t count_;
    double seconds_ = 0;            ///< the clip's duration
    std::vector<double> daylight_;  ///< the time of each minute of daylight, in hours
};

}  // namespace gnomon
