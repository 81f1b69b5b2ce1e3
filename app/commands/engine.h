#pragma once

#include "app/commands/console.h"
#include "app/commands/options.h"
#include "engine/compute/device_choice.h"
#include "engine/render/renderer.h"

namespace gnomon {

/// The scene on a device, with its kernels and its tuning, for commands that have no window.
struct Engine {
    Engine(const Options& options, const Scene& scene, const Device& device)
        : context(device),
          renderer(context, options.kernels.empty() ? KernelSources() : KernelSources(options.kernels)) {
        const StoredTuning stored = options.launch.ignores_tuning ? StoredTuning{} : load_tuning(context.device());
        warn(stored.warning);
        renderer.tracer().set_tuning(stored.tuning);
        // Only the window has a use for a tree that is there sooner.
        renderer.tracer().set_builder(options.builder == Builder::automatic ? Builder::host : options.builder);
        renderer.set_scene(scene);
        warn(renderer.tracer().device_scene().warning());
    }

    Context context;
    Renderer renderer;
};

/// Runs `work` on the device that the options name, or else on the best whose kernels compile.
inline void with_engine(const Options& options, const Scene& scene, const std::function<void(Engine&)>& work) {
    const auto on = [&](const Device& device) {
        Engine engine(options, scene, device);
        work(engine);
    };
    on_first_that_builds(candidates_for(list_devices(), options), on, warn);
}

}  // namespace gnomon
