// Why a launch takes its time.
#pragma once

#include <string>
#include <vector>

#include "engine/compute/device.h"
#include "engine/render/integrators/pass_report.h"
#include "engine/render/profile/launch_profile.h"

namespace gnomon {

enum class ReasonKind : uint8_t {
    none,  ///< nothing is wrong with the launch
    padding,
    partial_sub_group,
    occupancy,
    divergence,
    tail,
    few_groups,
    small_groups,
};

/// As in JSON, such as "partial-sub-group".
std::string_view name_of(ReasonKind kind);
/// As a heading, such as "Part-filled sub-group".
std::string_view title_of(ReasonKind kind);

struct Reason {
    ReasonKind kind = ReasonKind::none;
    double share = 0;      ///< of the launch's time, which curing this alone is estimated to save
    std::string sentence;  ///< the fact with its number, and then the usual cure

    bool operator==(const Reason&) const = default;
};

/// The reasons of a planned launch, the costliest first. If there are none, it gives one of the kind `none`, and for a
/// refused launch nothing. Divergence and a tail need a profile, which must be of the same launch.
std::vector<Reason> reasons_for(const PassReport& pass, const Device& device, const LaunchProfile* profile = nullptr);

/// The work-items that run in lockstep, which is 1 on a CPU.
uint32_t sub_group_lanes(const Limits& limits, const Device& device);

}  // namespace gnomon
