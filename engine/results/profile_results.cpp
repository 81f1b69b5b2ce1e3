#include "engine/results/profile_results.h"

#include "engine/compute/occupancy.h"
#include "engine/render/tuning/trial_export.h"

namespace gnomon {

Json json_of(const PassReport& pass, const Device& device, const LaunchProfile& profile) {
    Json occupancy;
    if (const std::optional<Occupancy> fit = occupancy_of(pass.limits, pass.group.area(), pass.plan.local_bytes))
        occupancy = {{"share", fit->fraction}, {"groups", fit->groups}, {"limited_by", fit->limited_by}};
    const uint32_t lanes = sub_group_lanes(pass.limits, device);
    const bool is_timed = profile.has_clock && !profile.groups.empty();
    return {{"work_group", pass.group},
            {"groups", profile.groups.size()},
            {"launches", profile.launches.size()},
            {"launch_ms", is_timed ? Json(profile.launch_ms) : Json()},
            {"span_ms", is_timed ? Json(profile.span()) : Json()},
            {"registers", pass.limits.registers},
            {"local_bytes", pass.plan.local_bytes},
            {"occupancy", occupancy},
            {"lanes", lanes},
            {"active_lanes", profile.active_lanes ? Json(*profile.active_lanes * lanes) : Json()},
            {"reasons", reasons_as_json(reasons_for(pass, device, &profile))}};
}

}  // namespace gnomon
