#pragma once

#include "app/viewer/state.h"
#include "engine/support/stopwatch.h"

namespace gnomon {

/// Moves the playhead by the clock, round and round, while the timeline says that it plays.
class Player {
public:
    /// The state must outlive it.
    explicit Player(ViewerState& state) : state_(state) {}

    /// From the default pose, it starts the first clip.
    void toggle();
    void step();

private:
    ViewerState& state_;
    std::optional<Stopwatch> since_step_;  ///< while it plays
};

}  // namespace gnomon
