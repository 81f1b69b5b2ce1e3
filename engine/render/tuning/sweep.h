#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "engine/render/integrators/renderer.h"

namespace gnomon {

struct SweepConfig {
    /// Tried besides every W x H of powers of two that has 32 items or more.
    std::vector<Size> extra_shapes;
    /// Timed runs of each setting, after one that warms up and checks the picture. The best few get more.
    uint32_t repeats = 5;
    /// On a device where a frame takes longer than this, the sweep uses a smaller picture.
    double frame_budget_ms = 30;
};

/// One kernel under one setting.
struct Trial {
    std::string kernel;
    KernelChoice choice;  ///< its group is always set
    /// All of the choice but the group, in words, such as "local stack". One kernel's trials with the same label make
    /// one heat map. Empty if the kernel has no other choice.
    std::string label;
    std::string refusal;   ///< why it cannot run, if it cannot
    bool differs = false;  ///< its picture was not the default's, so it is rejected
    std::vector<double> ms;
    std::vector<double> final_ms;  ///< those of them from the final rounds

    bool usable() const { return refusal.empty() && !differs && !ms.empty(); }
    double median_ms() const;
    /// The distance between the quartiles.
    double spread_ms() const;
};

/// As its trial has it.
KernelChoice choice_of(const PassReport& pass);

/// Whether three runs in four are faster than three in four of the others, and by an amount that matters.
bool wins_beyond_noise(const std::vector<double>& ms, const std::vector<double>& against);

/// Whether the runs of one setting vary so much, over all the trials, that the ranking is mostly luck.
bool are_unsteady(std::span<const Trial> trials);

/// Times the frame's kernels under many settings, a little at a time, with the repeats interleaved so that drift in
/// the device's speed favours none.
class Sweep {
public:
    /// The renderer must outlive it, and keep its scene. It sweeps the shaded view, whatever the settings show.
    Sweep(Renderer& renderer, Settings settings, Size picture, SweepConfig config = {});

    /// Runs for some tens of milliseconds, and says whether there is more to do.
    bool step();
    double progress() const;

    /// Of the frames that were timed.
    Size size() const { return film_.picture; }
    const std::vector<Trial>& trials() const { return trials_; }
    /// The kernel's usable trial with the lowest median so far, or null.
    const Trial* best(std::string_view kernel) const;
    /// The kernel's trial of the setting that it has without tuning, or null.
    const Trial* untuned(std::string_view kernel) const;
    /// The fastest of those that beat the setting in use beyond the noise, or else that setting's. May be null.
    const Trial* chosen(std::string_view kernel) const;
    /// `earlier`, with what this sweep has chosen in it.
    Tuning winners(Tuning earlier) const;

private:
    /// One frame: a trial for each of some kernels, by index in `trials_`.
    using Run = std::vector<size_t>;

    using Choices = decltype(LaunchSettings::kernels);

    const Trial* trial_of(std::string_view kernel, const Choices& choices) const;
    const Trial* in_use(std::string_view kernel) const;
    /// Why that trial cannot run, or nothing.
    std::string refusal_of(size_t index);
    void choose_size();
    void list_trials(const std::vector<PassReport>& passes);
    void draw(const LaunchSettings& launch);
    /// A digest of the film and of the resolved picture.
    size_t checked_picture(const LaunchSettings& launch);
    LaunchSettings launch_for(const Run& run) const;
    void check(const Run& run);
    void time(const Run& run);
    void queue_finals();
    void race_the_exhaustive_tracer();

    Renderer& renderer_;
    Settings settings_;
    Size picture_;
    SweepConfig config_;
    LaunchSettings untuned_;
    Choices in_use_;  ///< with the stored tuning
    Film film_;
    Buffer<uint8_t> resolved_;
    std::vector<vec4> read_back_;
    size_t reference_ = 0;
    std::vector<Trial> trials_;
    std::vector<std::string> kernels_;
    std::deque<std::function<void(Sweep&)>> tasks_;
    bool finals_queued_ = false;
    size_t tasks_done_ = 0;
    std::optional<bool> exhaustive_wins_;
    uint32_t primitives_;
};

/// Every trial, one a row or one an object, with the device, the driver and the picture's size.
std::string trials_as_csv(std::span<const Trial> trials, const Device& device, Size size);
std::string trials_as_json(std::span<const Trial> trials, const Device& device, Size size);

}  // namespace gnomon
