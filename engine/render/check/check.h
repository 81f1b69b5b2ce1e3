#pragma once

#include <stop_token>

#include "engine/compute/device.h"
#include "engine/compute/finding.h"
#include "engine/compute/sources.h"
#include "engine/settings/settings.h"

namespace gnomon {

struct CheckRequest {
    Device device;
    Scene scene;
    Settings settings;
    Size picture;
    KernelSources sources;
    MacroChoices macros;
    /// A pixel whose work-group is simulated too.
    std::optional<glm::uvec2> pinned;
    /// A launch that takes longer on the device is `endless`.
    double time_limit_s = 2;
    /// Whether to yield the processor to other programs.
    bool is_background = false;
};

struct CheckReport {
    std::vector<Finding> findings;
    /// What the check could not look for, in whole sentences. Empty if it looked for everything.
    std::string note;
    std::vector<std::string> kernels;  ///< those that ran
    Size group;                        ///< the work-group of the first of them
    bool is_simulated = false;         ///< whether Oclgrind ran them too
};

/// Looks for faults in the settings' own kernel if they show it, and otherwise in the frame's kernels. Nothing that a
/// kernel does harms the caller. Throws a `BuildError` or a `RefusedLaunch` if the kernels cannot run at all. Once a
/// stop is requested it returns promptly, with an empty report.
CheckReport check_kernels(const CheckRequest& request, const std::stop_token& stop = {});

}  // namespace gnomon
