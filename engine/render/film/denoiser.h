#pragma once

#include "engine/render/device/render_device.h"
#include "engine/render/film/film.h"
#include "kernels/film/denoise_types.h"

namespace gnomon {

/// Denoises a film that has AOVs, by temporal reprojection and an edge-avoiding à-trous filter; see
/// kernels/film/denoise.cl.
class Denoiser {
public:
    static constexpr uint32_t levels = 5;
    /// How many pixels away a pixel can still affect another.
    static constexpr uint32_t filter_radius = (1U << levels) + 4;

    /// The device must outlive the denoiser.
    explicit Denoiser(RenderDevice& render_device) : device_(render_device) {}

    /// Call inside `Launcher::run`. Returns a buffer laid out like the film's pixels, in which the noisy regions are
    /// denoised.
    const Buffer<vec4>& denoise(const Settings& settings, const Film& film, uint32_t samples);

    /// The steps that `denoise` launches.
    Steps steps(const Settings& settings, const Film& film, uint32_t samples);

    /// Makes the last picture the history of those that follow. Call it when only the camera has moved.
    void advance_history();
    void reset_history();

private:
    struct FrameState {
        Buffer<shared::GBufferTexel> seen;
        std::optional<shared::Viewpoint> viewpoint;  ///< set only once the whole picture is denoised
        dvec3 eye{0};
    };

    float history_samples_for(const Film& film, uint32_t samples) const;

    RenderDevice& device_;
    FrameState last_;
    FrameState history_;
    std::array<Buffer<vec4>, 2> light_;
};

}  // namespace gnomon
