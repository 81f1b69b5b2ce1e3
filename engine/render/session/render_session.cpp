#include "engine/render/session/render_session.h"

#include "engine/compute/device_choice.h"
#include "engine/render/tuning/tuning_store.h"

namespace gnomon {

RenderSession::RenderSession(const Device& device, const Scene& scene, const SessionConfig& config)
    : own_context_(config.isolation ? std::make_unique<Context>(device, *config.isolation)
                                    : std::make_unique<Context>(device)),
      renderer_(*own_context_, config.kernels),
      warn_(config.warn) {
    start(scene, config);
}

RenderSession::RenderSession(const Context& context, const Scene& scene, const SessionConfig& config)
    : renderer_(context, config.kernels), warn_(config.warn) {
    start(scene, config);
}

void RenderSession::start(const Scene& scene, const SessionConfig& config) {
    render_device().compute().kernels.set_macros(config.macros);
    if (config.loads_tuning) {
        StoredTuning stored = load_tuning(device());
        warn("Stored tuning", stored.warning);
        render_device().set_tuning(std::move(stored.tuning));
    }
    // The host's BVH saves a quarter of a GPU's tracing time. Its build time for one primitive is repaid after this
    // many rays.
    constexpr double rays_to_repay = 1100;
    const bool is_short =
        config.rays && device().kind == DeviceKind::gpu && *config.rays < rays_to_repay * primitive_count(scene);
    render_device().set_builder(is_short ? Builder::automatic : config.builder);
    render_device().set_first_scene(scene, [&] {
        if (config.first_frame != nullptr) renderer_.start_compiling(*config.first_frame);
    });
    warn(device().name, render_device().device_scene().warning());
}

void RenderSession::set_scene(const Scene& scene) {
    const bool is_new = scene.geometry != render_device().scene().geometry;
    renderer_.set_scene(scene);
    if (is_new) warn(device().name, render_device().device_scene().warning());
}

void RenderSession::set_builder(Builder builder) {
    if (builder == render_device().builder()) return;
    render_device().set_builder(builder);
    render_device().rebuild_tree();
}

void RenderSession::store_tuning(const Tuning& tuning) {
    const Tuning before = render_device().tuning();
    render_device().set_tuning(tuning);
    warn("Stored tuning", save_tuning(device(), before, tuning));
}

void RenderSession::warn(std::string_view subject, std::string_view text) const {
    if (!text.empty()) warn_(subject, text);
}

void with_session(std::span<const Device> candidates, const Scene& scene, const SessionConfig& config,
                  const std::function<void(RenderSession&)>& work) {
    const auto on = [&](const Device& device) {
        RenderSession session(device, scene, config);
        work(session);
    };
    on_first_that_builds(candidates, on,
                         [&](std::string_view why) { config.warn("The best device cannot be used", why); });
}

}  // namespace gnomon
