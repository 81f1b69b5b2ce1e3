#pragma once

#include <functional>
#include <memory>

#include "engine/render/integrators/renderer.h"

namespace gnomon {

struct SessionConfig {
    KernelSources kernels;
    MacroChoices macros;
    Builder builder = Builder::host;
    /// If set, about how many rays the work casts. If they are too few to repay the host's BVH build, a GPU starts with
    /// a BVH that it builds itself.
    std::optional<double> rays;
    /// If given, the kernels for these settings compile while the BVH is built.
    const Settings* first_frame = nullptr;
    bool loads_tuning = true;
    /// Receives warnings for the user, each with its subject.
    std::function<void(std::string_view subject, std::string_view text)> warn = [](auto...) {};
    /// If set, a session that opens its own context opens it in a worker, as kernels that a user wrote or edited need.
    std::optional<Isolation> isolation;
};

/// A scene on one device, with that device's kernels, stored tuning and BVH. The window, every command and `RayTracer`
/// trace through a session, so all are set up alike.
class RenderSession {
public:
    RenderSession(const Device& device, const Scene& scene, const SessionConfig& config = {});
    /// Uses a context that was created elsewhere, as GL interop requires. The context must outlive the session.
    RenderSession(const Context& context, const Scene& scene, const SessionConfig& config = {});

    const Device& device() { return renderer_.device().compute().context.device(); }
    const Scene& scene() { return renderer_.device().scene(); }
    Renderer& renderer() { return renderer_; }
    RenderDevice& render_device() { return renderer_.device(); }

    /// Uploads whatever differs from the last scene. If that fails, the last scene stays.
    void set_scene(const Scene& scene);
    /// Rebuilds the BVH if the builder changes.
    void set_builder(Builder builder);
    /// Uses the tuning from now on, and stores it for later sessions. If storing fails this throws, but the tuning
    /// stays in use.
    void store_tuning(const Tuning& tuning);

private:
    void start(const Scene& scene, const SessionConfig& config);
    void warn(std::string_view subject, std::string_view text) const;

    std::unique_ptr<Context> own_context_;
    Renderer renderer_;
    decltype(SessionConfig::warn) warn_;
};

/// Runs `work` in a session on the first of the candidates whose kernels compile.
void with_session(std::span<const Device> candidates, const Scene& scene, const SessionConfig& config,
                  const std::function<void(RenderSession&)>& work);

}  // namespace gnomon
