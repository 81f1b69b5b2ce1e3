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
    /// The traversal that was asked for, stored or usual. The stack or the work-group may have ruled it out.
    TraversalMethod wanted_method = TraversalMethod::plain;
    std::string stored_name;   ///< see `Pass`
    bool uses_stored = false;  ///< whether a stored setting fills what the settings leave open
};

inline const PassReport* pass_named(const std::vector<PassReport>& passes, std::string_view name) {
    const auto found =
        std::find_if(passes.begin(), passes.end(), [&](const PassReport& pass) { return pass.name == name; });
    return found == passes.end() ? nullptr : &*found;
}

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

/// Of the kernels that cannot run, the one with the tightest limit. Null if all can.
inline const PassReport* refused_among(const std::vector<PassReport>& passes) {
    const PassReport* refused = nullptr;
    for (const PassReport& pass : passes) {
        if (pass.plan.refusal && (refused == nullptr || pass.max_items < refused->max_items)) refused = &pass;
    }
    return refused;
}

inline const Refusal* refusal_among(const std::vector<PassReport>& passes) {
    const PassReport* pass = refused_among(passes);
    return pass != nullptr && pass->plan.refusal ? &*pass->plan.refusal : nullptr;
}

}  // namespace gnomon
