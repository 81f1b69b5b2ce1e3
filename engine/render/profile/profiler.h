#pragma once

#include <functional>

#include "engine/render/device/render_device.h"
#include "engine/render/integrators/pass_report.h"
#include "engine/render/profile/launch_profile.h"

namespace gnomon {

struct ProfileOptions {
    /// Timed frames. The fastest is kept, since a first run and other programs only ever add time.
    uint32_t runs = 3;
    bool counts_steps = false;  ///< whether to fill `LaunchProfile::steps`
};

/// Measures one pass, by drawing frames in which instrumented variants take its kernel's place. `draw` must draw one
/// whole frame of that size under the settings that `pass` was planned with, and wait for it, as `FrameTimer::time`
/// does. The first call for a kernel compiles its variants. The profile has no groups if the frame never launches it,
/// or if its `failure` says why.
LaunchProfile profile_pass(RenderDevice& device, const PassReport& pass, Size picture,
                           const std::function<void()>& draw, const ProfileOptions& options = {});

}  // namespace gnomon
