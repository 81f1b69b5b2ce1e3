#pragma once

#include <functional>
#include <memory>

#include "engine/render/integrators/renderer.h"

namespace gnomon {

struct SessionConfig {
    KernelSources kernels;
    MacroChoices macros;
    Builder builder = Builder::host;
    /// If set, about how many rays the work casts. With too few to repay the host's tree, a GPU starts on its own.
    std::optional<double> rays;
    /// If given, the kernels for these compile while the tree is built.
    const Settings* first_frame = nullptr;
    bool loads_tuning = true;
    /// Is told what the user should know, and what it is about.
    std::function<void(std::string_view subject, std::string_view text)> warn = [](auto...) {};
};

/// A scene on one device, with that device's kernels, stored tuning and trees. The window, every command and
/// `RayTracer` trace through one, so all are set up alike.
class RenderSession {
public:
    RenderSession(const Device& device, const Scene& scene, const SessionConfig& config = {});
    /// In a context that was made elsewhere, as GL sharing needs. It must outlive the session.
    RenderSession(const Context& context, const Scene& scene, const SessionConfig& config = {});

    const Device& device() { return renderer_.device().compute().context.device(); }
    const Scene& scene() { return renderer_.device().scene(); }
    Renderer& renderer() { return renderer_; }
    RenderDevice& render_device() { return renderer_.device(); }

    /// Uploads whatever differs from the last scene. If that fails, the last scene stays.
    void set_scene(const Scene& scene);
    /// Builds the tree again if that is another builder.
    void set_builder(Builder builder);
    /// Uses it from now on, even if it cannot be stored for later sessions, which throws.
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
