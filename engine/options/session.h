#pragma once

#include "engine/compute/device_choice.h"
#include "engine/compute/device_preload.h"
#include "engine/options/options.h"
#include "engine/render/session/render_session.h"
#include "engine/support/console.h"

namespace gnomon {

/// Throws an `Error` if the kernel sources cannot be read.
inline KernelSources kernels_from(const Options& options) {
    return options.kernels.empty() ? KernelSources() : KernelSources(options.kernels);
}

inline Isolation isolation_from(const Options& options) {
    return {.time_limit_s = options.time_limit.value_or(Isolation().time_limit_s)};
}

/// For a command to call before it reads its scene. A user's kernels run in a worker, which opens the device itself.
inline DevicePreload preload_device(const Options& options) {
    return {options.device,
            [opens = options.kernel.empty() && options.kernels.empty()](const Device&) { return opens; }};
}

/// The configuration for commands that have no window. `rays` estimates how many rays the command casts. A command that
/// measures speed, or shows the BVH, leaves it out.
inline SessionConfig session_config(const Options& options, std::optional<double> rays = {}) {
    return {.kernels = kernels_from(options),
            .macros = options.macros,
            .builder = options.builder == Builder::automatic ? Builder::host : options.builder,
            .rays = options.builder == Builder::automatic ? rays : std::nullopt,
            .loads_tuning = !options.launch.ignores_tuning,
            .warn = [](std::string_view /*subject*/, std::string_view text) { warn(text); },
            .isolation = options.kernels.empty() ? std::nullopt : std::optional(isolation_from(options))};
}

/// The same, for a command that draws with these settings, which may show a user's kernel.
inline SessionConfig session_config(const Options& options, const Settings& settings, std::optional<double> rays = {}) {
    SessionConfig config = session_config(options, rays);
    if (shows_user_kernel(settings)) config.isolation = isolation_from(options);
    return config;
}

/// A user's kernel that does not compile is no reason to fall back to another device.
inline std::vector<Device> candidates_for(std::span<const Device> devices, const Options& options,
                                          const Settings& settings) {
    std::vector<Device> candidates = candidates_for(devices, options);
    if (shows_user_kernel(settings)) candidates.resize(1);
    return candidates;
}

/// Runs `work` on the device that the options name, or else on the best device whose kernels compile.
inline void with_session(const Options& options, const Scene& scene, const std::function<void(RenderSession&)>& work,
                         std::optional<double> rays = {}) {
    with_session(candidates_for(list_devices(), options), scene, session_config(options, rays), work);
}

inline void with_session(const Options& options, const Scene& scene, const Settings& settings,
                         const std::function<void(RenderSession&)>& work) {
    with_session(candidates_for(list_devices(), options, settings), scene, session_config(options, settings), work);
}

}  // namespace gnomon
