#pragma once

#include <cmath>
#include <deque>
#include <set>
#include <string>
#include <vector>

#include "engine/compute/finding.h"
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
    /// The one kernel to sweep, or empty for all. Its settings that prove far slower than the best get fewer runs.
    std::string kernel;
    /// How far the picture of a user's kernel may differ; see `PictureDifference`. Ours must always be the same.
    float tolerance = 0;
    /// Without finals a sweep only measures, and chooses nothing.
    bool has_finals = true;
};

/// The auto-tuner. It times the frame's kernels under every setting that can run, the likeliest first, with the repeats
/// interleaved so that drift in the device's speed favours none. Those times only pick the finalists; the `Finals`
/// decide what changes.
class Sweep {
public:
    /// The renderer must outlive it, and keep its scene. It sweeps the user's kernel if the settings show it, and else
    /// the shaded view.
    Sweep(Renderer& renderer, const Settings& settings, Size picture, SweepConfig config = {});
    Sweep(const Sweep&) = delete;
    Sweep& operator=(const Sweep&) = delete;

    /// Runs for some tens of milliseconds, or for one band of the finals, and says whether there is more to do. If it
    /// throws, the sweep has let go of the renderer. After a `KernelFault` the setting to blame is marked, and the
    /// sweep can `resume`.
    bool step();
    /// Goes on with the renderer of a new session, which has the same scene and kernels.
    void resume(Renderer& renderer);
    double progress() const;
    /// Why the sweep ended before it had tried everything. Empty if it did not.
    const std::string& failure() const { return failure_; }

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
    /// The stored setting. If none is stored or it cannot run, the one that drew the reference picture.
    const Trial* in_use(std::string_view kernel) const;
    /// The winner of the finals, or else the setting in use.
    const Trial* chosen(std::string_view kernel) const;

    /// Profiles one of the trials, which adds the reasons that only a launch shows. It does so once, and not for a
    /// trial without times. The renderer must have the sweep's scene and kernels.
    void measure_reasons(Renderer& renderer, const Trial& trial);

    /// How many times as fast the kernels of a full-size frame are with the chosen settings, if any won.
    std::optional<double> frame_speedup() const { return finals_ ? finals_->frame_speedup() : std::nullopt; }
    /// `earlier`, with the changes that this sweep has chosen.
    Tuning winners(Tuning earlier) const;

private:
    enum class Stage : uint8_t { checks, repeats, finals, over };

    /// One frame: a trial for each of some kernels.
    struct Run {
        std::vector<Trial*> trials;
        double cost_ms = 0;     ///< of its last frame
        double warm_up_ms = 0;  ///< of its first trial's kernel
    };
    /// The trials of one kernel, the likeliest first.
    struct Queue {
        std::string stored_name;  ///< the kernel's key in a `Tuning`
        std::vector<Trial*> trials;
        size_t next = 0;  ///< the first that has yet to be checked
    };

    void list_trials(const std::vector<PassReport>& passes, const LaunchSettings& asked);
    const Trial* trial_of(std::string_view kernel, const LaunchSettings& launch) const;
    LaunchSettings launch_for(const std::vector<Trial*>& trials) const;
    Rows all_rows() const { return {0, size_.height}; }
    /// Asks the planner about the trial's whole map, once, and says whether the trial can run.
    bool can_run(Trial& trial);
    void plan(Trial& trial);

    void advance();
    void choose_size();
    void draw_reference();
    /// Replaces each setting of the base that has failed by the likeliest that has not, and says whether it could.
    bool mend_base();
    void give_up(std::string why);
    /// Checks the next run, and says whether there was one.
    bool check_next();
    void time_some();
    bool is_hopeless(const Run& run, double best_ms) const;
    void start_repeat();
    void blame(const KernelFault& fault);

    Contest contest_for(const std::string& kernel);
    /// The tracer in use, if the scene is one on which the BVH and the exhaustive tracer are worth racing.
    std::optional<Traversal> contested_traversal();
    void start_finals();

    Settings settings_;
    std::optional<FrameTimer> timer_;  ///< empty between a fault and `resume`, and at the end
    Size full_size_;
    Size size_;
    SweepConfig config_;
    LaunchSettings untuned_;
    LaunchSettings tuned_;  ///< as the stored tuning has it
    /// Draws the reference picture. It is `untuned_`, but a user's kernel has the setting that they gave it, and a
    /// setting that fails is replaced.
    LaunchSettings base_;
    uint32_t primitives_;
    double ms_per_pixel_ = 0;  ///< at `size_`, and 0 until that is chosen
    bool has_reference_ = false;
    int replaced_bases_ = 0;

    std::vector<std::string> kernels_;
    std::vector<Trial> trials_;  ///< queues, runs and contests point into it
    std::map<std::string, Queue, std::less<>> queues_;
    std::set<std::pair<std::string, std::string>> planned_maps_;  ///< by kernel and label
    std::deque<Run> runs_;
    std::deque<Run*> untimed_;  ///< in this repeat
    uint32_t repeat_ = 1;
    bool is_in_batch_ = false;
    bool batches_runs_ = true;  ///< false after a fault in a batch, which does not say whose it was
    Stage stage_ = Stage::checks;
    std::optional<Finals> finals_;
    std::string failure_;
};

}  // namespace gnomon
