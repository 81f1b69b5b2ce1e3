#pragma once

#include "app/viewer/state.h"
#include "engine/support/stopwatch.h"

namespace gnomon {

/// Advances the playhead in real time, looping, while the timeline is playing.
class Player {
public:
    /// The state must outlive this object.
    explicit Player(ViewerState& state) : state_(state) {}

    /// Plays or pauses. From the default pose, starts the first clip.
    void toggle();
    void step();

private:
    ViewerState& state_;
    std::optional<Stopwatch> since_step_;  ///< set while a clip plays
};

}  // namespace gnomon
