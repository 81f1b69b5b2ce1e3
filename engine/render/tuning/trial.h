#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/render/integrators/pass_report.h"
#include "engine/render/profile/reasons.h"
#include "engine/render/tuning/picture_difference.h"

namespace gnomon {

/// One kernel under one setting.
struct Trial {
    std::string kernel;
    KernelChoice choice;  ///< its group is always set
    /// The choice apart from its group, in words, such as "local stack". The trials of one kernel that have the same
    /// label make one heat map. Empty if the group is all that the kernel has to choose.
    std::string label;
    std::string refusal;           ///< why the planner or the compiler does not let it run, if that is so
    PictureDifference difference;  ///< from the reference picture
    std::string fault;             ///< how it crashed or hung, if it did
    bool is_presumed = false;      ///< whether that fault was another trial's, and this one was never launched
    std::vector<double> ms;        ///< its times in the sweep, whose picture may be smaller than the one asked for
    /// Its times in the finals, at the size asked for, one for each round. A finalist that dropped out has fewer.
    std::vector<double> final_ms;
    std::vector<Reason> reasons;  ///< for its time in the sweep; empty if it was refused
    bool is_profiled = false;     ///< whether those were measured too, and not only counted

    Size shape() const { return choice.group.value_or(Size{1, 1}); }
    /// Whether it is rejected for its picture.
    bool differs() const { return !difference.passes(); }
    bool can_run() const { return refusal.empty() && fault.empty() && !differs(); }
    /// Whole sentences, or empty if it can run.
    std::string why_unusable() const;
    bool usable() const { return can_run() && !ms.empty(); }
    double median_ms() const;
    /// The interquartile range of `ms`.
    double spread_ms() const;
};

/// The setting that the pass runs under, in the form in which a trial holds it.
KernelChoice choice_of(const PassReport& pass);

/// Whether the settings choose anything for that kernel.
bool is_set_by_hand(std::string_view kernel, const LaunchSettings& launch);

/// Takes out what was set by hand for a kernel that has just been tuned, or for all if the name is empty. Where a
/// setting for every kernel would hide the tuned choice, the kernel gets that as its own.
void yield_to_tuning(const std::string& kernel, const KernelChoice& tuned, LaunchSettings& launch);

/// The parts that are set, such as "16x4, local stack, plain walk, UNROLL=2".
std::string choice_text(const KernelChoice& choice);

/// Says why the pass does not take the walk that it was meant to. Empty if it does.
std::string why_not_wanted_walk(const PassReport& pass);

/// Throws an `Error` that lists the passes if none has that name.
const PassReport& require_pass(const std::vector<PassReport>& passes, std::string_view name);

/// Whether the times of a setting vary so much, over all the trials, that the ranking is mostly luck.
bool are_unsteady(std::span<const Trial> trials);

/// Every setting to try for a pass with work-groups of that shape.
std::vector<Trial> trials_for(const PassReport& pass, Size group);

}  // namespace gnomon
