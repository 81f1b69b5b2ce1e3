#pragma once

#include "engine/compute/device_choice.h"
#include "engine/options/options.h"
#include "engine/render/session/render_session.h"
#include "engine/support/console.h"

namespace gnomon {

/// Throws an `Error` if the kernel sources cannot be read.
inline KernelSources kernels_from(const Options& options) {
    return options.kernels.empty() ? KernelSources() : KernelSources(options.kernels);
}

/// The configuration for commands that have no window. `rays` estimates how many rays the command casts. A command that
/// measures speed, or shows the BVH, leaves it out.
inline SessionConfig session_config(const Options& options, std::optional<double> rays = {}) {
    return {.kernels = kernels_from(options),
            .macros = options.macros,
            .builder = options.builder == Builder::automatic ? Builder::host : options.builder,
            .rays = options.builder == Builder::automatic ? rays : std::nullopt,
            .loads_tuning = !options.launch.ignores_tuning,
            .warn = [](std::string_view /*subject*/, std::string_view text) { warn(text); }};
}

/// Runs `work` on the device that the options name, or else on the best device whose kernels compile.
inline void with_session(const Options& options, const Scene& scene, const std::function<void(RenderSession&)>& work,
                         std::optional<double> rays = {}) {
    with_session(candidates_for(list_devices(), options), scene, session_config(options, rays), work);
}

}  // namespace gnomon
