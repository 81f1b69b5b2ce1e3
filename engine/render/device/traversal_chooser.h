#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/render/device/coherence.h"
#include "engine/render/device/pass.h"

namespace gnomon {

/// One pass with one kind of rays. Each has its own fastest traversal.
struct Workload {
    const Pass* pass = nullptr;
    Defines defines;  ///< those that the caller gives the pass, without the scene's
    Coherence coherence = Coherence::none;
    bool has_instances = false;

    auto operator<=>(const Workload&) const = default;
};

/// What has been measured of one workload. In a round, each rival traces the rays of a launch that the best traversal
/// traces too, and takes its place if it is faster.
struct TraversalContest {
    Workload workload;
    std::vector<TraversalMethod> candidates;  ///< the first is the best until it is beaten
    TraversalMethod best = TraversalMethod::plain;
    std::vector<TraversalMethod> waiting;  ///< the rivals that are left in this round, the next last
    uint64_t max_rays = 0;                 ///< of any launch since the last round
    std::optional<double> next_round_ms;   ///< on the device's clock; set at its first launch
    uint32_t hurry = 0;                    ///< the last in which it had a round
};

/// Chooses each workload's traversal by timing the candidates on its actual rays. All of them find the same hits, so
/// the choice changes only the speed. Rounds recur as the view changes, and take about a hundredth of the device's
/// time. `now_ms` is always the time for which the device has run kernels.
class TraversalChooser {
public:
    /// The reference holds for as long as the chooser does. `candidates` counts only when the workload is new.
    TraversalContest& contest_for(const Workload& workload, std::vector<TraversalMethod> candidates);
    /// Forgets what was measured, as for a new scene.
    void restart();

    /// The traversal to time beside a launch of so many rays, if it is time for that.
    std::optional<TraversalMethod> next_rival(TraversalContest& contest, uint64_t rays, double now_ms) const;
    /// Takes the times of that rival and of the best traversal. A rival that cannot run has an infinite time.
    void record(TraversalContest& contest, double rival_ms, double best_ms);

    /// In a hurry, every workload that is launched has one round at once.
    void set_hurry(bool is_on);
    bool is_in_hurry() const { return is_in_hurry_; }
    /// How often `record` has been called.
    uint64_t duels() const { return duels_; }

private:
    std::map<Workload, TraversalContest> contests_;
    bool is_in_hurry_ = false;
    uint32_t hurries_ = 0;
    uint64_t duels_ = 0;
};

}  // namespace gnomon
