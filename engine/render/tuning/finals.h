#pragma once

#include <optional>
#include <vector>

#include "engine/render/tuning/race.h"
#include "engine/render/tuning/trial.h"

namespace gnomon {

/// The trials of one kernel that meet in the finals.
struct Contest {
    Trial* incumbent = nullptr;  ///< the setting in use
    std::vector<Trial*> challengers;
    const Trial* winner = nullptr;  ///< the challenger that takes the incumbent's place, if any does
};

/// Decides what a sweep changes, by races at the size that the user asked for. There are three stages:
///
/// 1. Each kernel's challengers race its incumbent, by that kernel's time.
/// 2. The winners together race the incumbents, by the time of the whole frame. One kernel's setting can slow another
///    down, and one of many challengers can win by luck, so unless the frame is faster too, no winner stands.
/// 3. If that is asked for, the tracer that is not in use, BVH or exhaustive, races the one that is.
///
/// A stage starts with a round that only warms up, and ends as soon as no challenger can still win.
class Finals {
public:
    struct Config {
        Race::Config race;
        uint32_t rounds = 0;
        LaunchSettings incumbents;  ///< with the BVH
        /// The tracer in use, if the other is to challenge it.
        std::optional<Traversal> traversal;
        std::string only;  ///< the one kernel that is contested, which the first stage then launches alone
    };

    /// The timer and the trials must outlive it. It appends to the trials' `final_ms`.
    Finals(FrameTimer& timer, std::vector<Contest> contests, Config config);

    /// Draws one band of one frame, and says whether there is more to do.
    bool step();
    double progress() const;

    /// The kernel's winner, or null. There is none until the whole frame has confirmed it.
    const Trial* winner(std::string_view kernel) const;
    /// How many times as fast the frame's kernels are with the winners, if there are any.
    std::optional<double> frame_speedup() const { return frame_speedup_; }
    /// The tracer that beat the one in use, if it did.
    std::optional<Traversal> better_traversal() const { return better_traversal_; }

private:
    enum class Stage : uint8_t { kernels, frame, traversal, over };

    /// Those of the stage's next round, incumbent first. With fewer than two, the stage is decided.
    std::vector<LaunchSettings> entrants() const;
    LaunchSettings with_winners() const;
    Traversal other_traversal() const;
    void start_round();
    void record_round();
    void decide_stage();

    Race race_;
    std::vector<Contest> contests_;
    Config config_;
    Stage stage_ = Stage::kernels;
    uint32_t round_ = 0;  ///< within the stage; round 0 warms up
    // Whole frames, in the second and third stages.
    std::vector<double> incumbent_ms_;
    std::vector<double> challenger_ms_;
    std::optional<double> frame_speedup_;
    std::optional<Traversal> better_traversal_;
};

}  // namespace gnomon
