#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/render/film.h"
#include "engine/render/scene_tracer.h"
#include "engine/render/target.h"
#include "kernels/frame_types.h"

namespace gnomon {

/// One kernel of the frame, as it would be launched under some settings.
struct PassReport {
    std::string name;  ///< the kernel's, such as "trace_primary"
    std::string help;  ///< one sentence
    Size group;
    std::optional<Stack> stack;  ///< if it walks the tree
    Limits limits;
    Plan plan;  ///< holds the refusal, if there is one
};

/// Traces one scene on one device. The window and `render` both use it.
class Renderer {
public:
    /// The context must outlive the renderer.
    explicit Renderer(const Context& context, KernelSources sources = {}) : tracer_(context, std::move(sources)) {}

    /// Uploads whatever differs from the last scene. If that fails, the last scene stays.
    void set_scene(const Scene& scene) { tracer_.set_scene(scene); }
    SceneTracer& tracer() { return tracer_; }

    /// The kernels of a frame, in order. Settings with a refusal among them cannot be drawn.
    std::vector<PassReport> passes(const Settings& settings, Size picture);

    /// The nearest surface along a ray, in the file's coordinates.
    std::optional<dvec3> pick(const dvec3& origin, const dvec3& direction);

    /// Inside `Launcher::run`: adds one sample to some rows of the film. Sample 0 starts them anew.
    void add_sample(const Settings& settings, const Film& film, Rows rows, Sample sample);

    /// Inside `Launcher::run`: writes the film, each of whose pixels has that many samples, to the target.
    void develop(const Settings& settings, const Film& film, uint32_t samples, const Target& target);

private:
    void upload_lights(const std::vector<Light>& lights);
    void add_band(const Settings& settings, const Film& film, const shared::Frame& frame, Size band);
    Step prepare(const Pass& pass, const Settings& settings, Size items, bool to_image = false);

    SceneTracer tracer_;
    std::vector<Light> uploaded_lights_;
    std::optional<dvec3> lights_origin_;
    Buffer<shared::Light> lights_;
    Buffer<shared::Hit> hits_;
    Buffer<uint32_t> visibility_;
    bool last_target_was_image_ = false;
};

}  // namespace gnomon
