#pragma once

#include <cmath>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "engine/render/tuning/finals.h"

namespace gnomon {

struct SweepConfig {
    /// Tried besides every W x H of powers of two that has 32 items or more.
    std::vector<Size> extra_shapes;
    /// Timed runs of each setting, after one that warms up and checks the picture. The finals have three times as many
    /// rounds, and at least 15.
    uint32_t repeats = 5;
    /// On a device where a frame takes longer than this, the finalists are picked on a smaller picture.
    double frame_budget_ms = 30;
    /// The finals cut a frame into bands of about this much device time, which keeps each `Sweep::step` short.
    double band_ms = HUGE_VAL;
};

/// The auto-tuner. It times the frame's kernels under many settings, with the repeats interleaved so that drift in the
/// device's speed favours none. Those times only pick the finalists; the `Finals` decide what changes.
class Sweep {
public:
    /// The renderer must outlive it, and keep its scene. It sweeps the user's kernel if the settings show it, and else
    /// the shaded view.
    Sweep(Renderer& renderer, const Settings& settings, Size picture, SweepConfig config = {});
    Sweep(const Sweep&) = delete;
    Sweep& operator=(const Sweep&) = delete;

    /// Runs for some tens of milliseconds, or for one band of the finals, and says whether there is more to do.
    bool step();
    double progress() const;

    /// The size at which the trials' `ms` were measured.
    Size size() const { return size_; }
    /// The size that was asked for, at which their `final_ms` were measured.
    Size full_size() const { return full_size_; }
    const std::vector<std::string>& kernels() const { return kernels_; }
    const std::vector<Trial>& trials() const { return trials_; }

    // Each of these gives one of the kernel's trials, or null if there is no such trial.

    /// The usable one with the lowest median at `size` so far.
    const Trial* best(std::string_view kernel) const;
    /// The setting that the kernel has without tuning.
    const Trial* untuned(std::string_view kernel) const;
    /// The stored setting, or the untuned one if none is stored or the stored one cannot run.
    const Trial* in_use(std::string_view kernel) const;
    /// The winner of the finals, or else the setting in use.
    const Trial* chosen(std::string_view kernel) const;

    /// How many times as fast the kernels of a full-size frame are with the chosen settings, if any won.
    std::optional<double> frame_speedup() const { return finals_ ? finals_->frame_speedup() : std::nullopt; }
    /// `earlier`, with the changes that this sweep has chosen.
    Tuning winners(Tuning earlier) const;

private:
    /// One frame: a trial for each of some kernels.
    using Run = std::vector<Trial*>;

    const Trial* trial_of(std::string_view kernel, const LaunchSettings& launch) const;
    /// Why that trial cannot run, or an empty string.
    std::string refusal_of(Trial& trial);
    void choose_size();
    std::vector<Run> list_trials();
    LaunchSettings launch_for(const Run& run) const;
    void check(const Run& run);
    void time(const Run& run);
    Contest contest_for(const std::string& kernel);
    /// The tracer in use, if the scene is one on which the BVH and the exhaustive tracer are worth racing.
    std::optional<Traversal> contested_traversal();
    void start_finals();

    FrameTimer timer_;
    Size full_size_;
    Size size_;
    SweepConfig config_;
    LaunchSettings untuned_;
    LaunchSettings tuned_;  ///< as the stored tuning has it
    uint32_t primitives_;
    double ms_per_pixel_ = 0;    ///< untuned, at `size_`
    size_t reference_hash_ = 0;  ///< of the untuned picture
    std::vector<std::string> kernels_;
    std::vector<Trial> trials_;  ///< runs and contests point into it
    std::deque<std::function<void()>> tasks_;
    size_t tasks_done_ = 0;
    std::optional<Finals> finals_;
};

}  // namespace gnomon
