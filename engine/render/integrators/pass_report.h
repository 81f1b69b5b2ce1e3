#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "engine/compute/macros.h"
#include "engine/compute/plan.h"
#include "engine/render/settings.h"

namespace gnomon {

/// One pass of a frame, as it would be launched under some settings.
struct PassReport {
    std::string name;  ///< the kernel's, such as "trace_primary"
    std::string help;  ///< one sentence
    Size group;
    std::optional<Stack> stack;  ///< if it traverses the BVH
    std::optional<TraversalMethod> method;
    Limits limits;
    Plan plan;                                ///< holds the refusal, if there is one
    bool per_pixel = true;                    ///< if false, its work-groups are 1D
    std::vector<TraversalMethod> traversals;  ///< the traversals that it can take
    Macros macros;                            ///< the values that it was compiled with
    MacroChoices macro_choices;               ///< the user's macros that its source mentions
    uint32_t pixel_side = 1;                  ///< of the square of pixels that one work-item takes
    size_t max_items = 0;                     ///< the largest work-group that all limits allow
    std::string file;                         ///< of a built-in kernel
    std::vector<std::string> warnings;        ///< the compiler's, if a user wrote or edited it
};

/// The compiler's warnings, each once.
inline std::vector<std::string> warnings_among(const std::vector<PassReport>& passes) {
    std::vector<std::string> all;
    for (const PassReport& pass : passes) {
        for (const std::string& warning : pass.warnings) {
            if (std::find(all.begin(), all.end(), warning) == all.end()) all.push_back(warning);
        }
    }
    return all;
}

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
