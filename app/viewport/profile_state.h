#pragma once

#include <algorithm>

#include "engine/render/profile/reasons.h"

namespace gnomon {

struct ProfileRequest {
    bool is_on = false;
    std::string kernel;  ///< if empty, the frame's first
    bool counts_steps = false;
    uint64_t repeats = 0;  ///< counts up whenever the user asks to measure again

    bool operator==(const ProfileRequest&) const = default;
};

struct ProfileResult {
    LaunchProfile profile;
    std::vector<Reason> reasons;
    std::string error;  ///< why the profile is empty or incomplete

    bool has(ReasonKind kind) const {
        return std::any_of(reasons.begin(), reasons.end(), [&](const Reason& each) { return each.kind == kind; });
    }
};

}  // namespace gnomon
