#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/render/denoiser.h"
#include "engine/render/path_tracer.h"
#include "engine/render/regions.h"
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
    std::optional<Walk> walk;
    Limits limits;
    Plan plan;                ///< holds the refusal, if there is one
    bool per_pixel = true;    ///< or else its groups are rows
    std::vector<Walk> walks;  ///< that it has to choose from
};

/// Traces one scene on one device. The window and `render` both use it.
class Renderer {
public:
    /// The context must outlive the renderer.
    explicit Renderer(const Context& context, KernelSources sources = {}) : tracer_(context, std::move(sources)) {}

    /// Uploads whatever differs from the last scene. If that fails, the last scene stays.
    void set_scene(const Scene& scene) { tracer_.set_scene(scene); }
    SceneTracer& tracer() { return tracer_; }
    Denoiser& denoiser() { return denoiser_; }

    /// The kernels of a frame, in order. Settings with a refusal among them cannot be drawn.
    std::vector<PassReport> passes(const Settings& settings, Size picture);

    /// The nearest surface along a ray, in the file's coordinates.
    std::optional<dvec3> pick(const dvec3& origin, const dvec3& direction);

    /// Inside `Launcher::run`: adds one sample to some rows of the film. Sample 0 starts them anew.
    void add_sample(const Settings& settings, const Film& film, Rows rows, Sample sample);

    /// Inside `Launcher::run`: writes the film, each of whose pixels has that many samples, to the target. A film
    /// with guides is denoised if the look says so.
    void develop(const Settings& settings, const Film& film, uint32_t samples, const Target& target);

    /// The rows of a picture are best cut at multiples of this, where no work-group is cut.
    uint32_t row_step(const Settings& settings);

    /// The settings' lights on the device.
    const DeviceLighting& lighting(const Settings& settings);

    /// The path of one sample of a pixel.
    std::vector<PathRecord> follow_path(const Settings& settings, Size picture, glm::uvec2 pixel, Sample sample);

    /// Overwrites what the passes hand to each other, so that a pass that leaves something out cannot go unseen.
    void scramble();

private:
    uint64_t most_pixels(const Settings& settings, View view);
    void follow_lighting(const Settings& settings, std::optional<uint32_t> sun_sample = {});

    shared::Frame frame_of(const Settings& settings, const Region& region, Sample sample) const;
    bool has_glass() const { return tracer_.device_scene().has_glass(); }
    Needs needs_of(const Band& band) const;
    bool shades_in_one_kernel(const Band& band) const;
    /// Those that `add_band` launches, in order.
    std::vector<const Pass*> passes_for(const Band& band) const;
    void add_band(const Band& band, const Film& film);
    void find_hits(const Band& band, Traversal traversal, const Buffer<shared::Hit>& hits);
    void find_visibility(const Band& band, Traversal traversal, const Buffer<uint32_t>& visibility);
    void find_blockers(const Band& band, Traversal traversal);
    RayList list_primary_rays(const Band& band, const Buffer<shared::Hit>& hits);
    RayList list_shadow_rays(const Band& band, uint32_t light, const Buffer<uint32_t>& visibility);
    Step prepare(const Pass& pass, const Band& band);
    template <class Element>
    const Buffer<Element>& room_in(Buffer<Element>& buffer, size_t count);

    SceneTracer tracer_;
    DeviceLighting lighting_;
    PathTracer paths_{tracer_, lighting_};
    Denoiser denoiser_{tracer_};
    Buffer<shared::Hit> hits_;
    Buffer<uint32_t> visibility_;
    // For the exhaustive tracer and the debugging views.
    Buffer<shared::RayRecord> rays_;
    Buffer<shared::Hit> other_hits_;
    Buffer<uint32_t> other_visibility_;
    bool last_target_was_image_ = false;
};

}  // namespace gnomon
