#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/compute/plan.h"
#include "engine/render/settings.h"

namespace gnomon {

/// One kernel of the frame, as it would be launched under some settings.
struct PassReport {
    std::string name;  ///< the kernel's, such as "trace_primary"
    std::string help;  ///< one sentence
    Size group;
    std::optional<Stack> stack;  ///< if it traverses the tree
    std::optional<Walk> walk;
    Limits limits;
    Plan plan;                ///< holds the refusal, if there is one
    bool per_pixel = true;    ///< or else its groups are rows
    std::vector<Walk> walks;  ///< that it has to choose from
};

/// The first kernel that cannot run, or null.
inline const PassReport* refused_among(const std::vector<PassReport>& passes) {
    for (const PassReport& pass : passes) {
        if (pass.plan.refusal) return &pass;
    }
    return nullptr;
}

inline const Refusal* refusal_among(const std::vector<PassReport>& passes) {
    const PassReport* pass = refused_among(passes);
    return pass != nullptr && pass->plan.refusal ? &*pass->plan.refusal : nullptr;
}

}  // namespace gnomon
