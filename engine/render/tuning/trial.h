#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/render/integrators/pass_report.h"

namespace gnomon {

/// One kernel under one setting.
struct Trial {
    std::string kernel;
    KernelChoice choice;  ///< its group is always set
    /// The choice apart from its group, in words, such as "local stack". The trials of one kernel that have the same
    /// label make one heat map. Empty if the group is all that the kernel has to choose.
    std::string label;
    std::string refusal;     ///< why it cannot run, if it cannot
    bool differs = false;    ///< its picture was not the default's, so it is rejected
    std::vector<double> ms;  ///< its times in the sweep, whose picture may be smaller than the one asked for
    /// Its times in the finals, at the size asked for, one for each round. A finalist that dropped out has fewer.
    std::vector<double> final_ms;

    bool can_run() const { return refusal.empty() && !differs; }
    bool usable() const { return can_run() && !ms.empty(); }
    double median_ms() const;
    /// The interquartile range of `ms`.
    double spread_ms() const;
};

/// The setting that the pass runs under, in the form in which a trial holds it.
KernelChoice choice_of(const PassReport& pass);

/// Whether the times of a setting vary so much, over all the trials, that the ranking is mostly luck.
bool are_unsteady(std::span<const Trial> trials);

/// Every setting to try for a pass with work-groups of that shape.
std::vector<Trial> trials_for(const PassReport& pass, Size group);

}  // namespace gnomon
