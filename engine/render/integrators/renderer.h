#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/render/device/render_device.h"
#include "engine/render/film/denoiser.h"
#include "engine/render/film/regions.h"
#include "engine/render/film/summarizer.h"
#include "engine/render/film/target.h"
#include "engine/render/integrators/direct_integrator.h"
#include "engine/render/integrators/kernel_integrator.h"
#include "engine/render/integrators/pass_report.h"
#include "engine/render/integrators/path_integrator.h"
#include "kernels/common/frame_types.h"

namespace gnomon {

/// Cuts a picture into tiles, and gives each to its view's integrator.
class Renderer {
public:
    /// The context must outlive the renderer.
    explicit Renderer(const Context& context, KernelSources sources = {}) : device_(context, std::move(sources)) {}

    /// Uploads whatever differs from the last scene. If that fails, the last scene stays.
    void set_scene(const Scene& scene) { device_.set_scene(scene); }
    RenderDevice& device() { return device_; }
    Denoiser& denoiser() { return denoiser_; }

    /// Starts compiling a frame's kernels in parallel, without waiting for them.
    void start_compiling(const Settings& settings);
    /// The passes of a frame, in order. If the launch of any is refused, the settings cannot be drawn.
    std::vector<PassReport> passes(const Settings& settings, Size picture);

    /// Call inside `Launcher::run`. Adds `count` consecutive samples, starting with `sample`, to some rows of the film.
    /// The film's first sample overwrites those rows. In path mode, a centred sample needs a `count` of 1.
    void add_sample(const Settings& settings, const Film& film, Rows rows, Sample sample, uint32_t count = 1);
    /// The same for one rectangle of a built-in view.
    void add_to_region(const Settings& settings, const Film& film, const Region& region, Sample sample, uint32_t count);

    /// Call inside `Launcher::run`. Tone-maps the film, whose pixels each hold `samples` samples, into the target. A
    /// film with AOVs is denoised first if the look says so. `adaptation` is added to the look's exposure, in stops.
    void resolve(const Settings& settings, const Film& film, uint32_t samples, const Target& target,
                 float adaptation = 0);

    /// Call inside `Launcher::run`. Counts the film's faulty pixels, as `resolve` does too.
    void summarize(const Settings& settings, const Film& film) { summary_ = summarizer_.summarize(settings, film); }
    /// That of the last film. It is empty unless a user wrote or edited the kernels.
    const FilmSummary& summary() const { return summary_; }

    /// Runs some work-groups of the settings' own kernel, and waits for them. No film changes.
    KernelRun run_kernel(const Settings& settings, Size picture, const KernelQuery& query, Sample sample);

    /// The height of a work-group in pixels. Cutting a picture at multiples of this splits no work-group.
    uint32_t row_step(const Settings& settings);
    /// A picture with more pixels is drawn in several tiles, which take turns with the buffers between the passes.
    uint64_t max_tile_pixels(const Settings& settings);

    /// The settings' lights on the device.
    const DeviceLighting& lighting(const Settings& settings);

    /// The path of one sample of a pixel.
    std::vector<PathRecord> record_path(const Settings& settings, Size picture, glm::uvec2 pixel, Sample sample);

    /// Overwrites the buffers between the passes, so that a pass which skips part of its output cannot go unnoticed.
    void poison_buffers();

private:
    void update_lighting(const Settings& settings, View view = View::shaded, uint32_t sample = 0);

    std::vector<PassReport> list_passes(const Settings& settings, Size picture);
    shared::Frame frame_of(const Settings& settings, const Region& region, Sample sample) const;
    /// The frame of a view that a user's kernel draws.
    shared::Frame kernel_frame(const Settings& settings, View view, Size picture, Sample sample);
    void add_from_kernel(const Settings& settings, View view, const Film& film, Rows rows, Sample sample,
                         uint32_t count);
    Steps steps_for(const FrameTile& tile, View view, const Film& film);
    /// `denoised` replaces the film's pixels in the regions that are noisy.
    Steps resolve_steps(const Settings& settings, const Film& film, uint32_t samples, const Buffer<vec4>& denoised,
                        const Target& target, float adaptation = 0);

    RenderDevice device_;
    DeviceLighting lighting_;
    DirectIntegrator direct_{device_, lighting_};
    PathIntegrator paths_{device_, lighting_};
    KernelIntegrator user_kernel_{device_, lighting_};
    Denoiser denoiser_{device_};
    Summarizer summarizer_{device_};
    FilmSummary summary_;
    bool last_target_was_image_ = false;
};

}  // namespace gnomon
