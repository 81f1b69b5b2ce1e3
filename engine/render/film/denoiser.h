#pragma once

#include "engine/render/device/render_device.h"
#include "engine/render/film/film.h"
#include "kernels/film/denoise_types.h"

namespace gnomon {

/// Smooths the noise on a film with AOVs; see kernels/film/denoise.cl.
class Denoiser {
public:
    static constexpr uint32_t levels = 5;
    /// How many pixels away a pixel can still affect another.
    static constexpr uint32_t reach = (1U << levels) + 4;

    /// The device must outlive it.
    explicit Denoiser(RenderDevice& render_device) : device_(render_device) {}

    /// Inside `Launcher::run`: gives the film's pixels anew, for the rectangles that are noisy.
    const Buffer<vec4>& smooth(const Settings& settings, const Film& film, uint32_t samples);

    /// What `smooth` launches.
    Steps steps(const Settings& settings, const Film& film, uint32_t samples);

    /// The last picture becomes the history of those that follow, since only the camera has moved.
    void move_on();
    void forget();

private:
    struct Picture {
        Buffer<shared::Seen> seen;
        std::optional<shared::Viewpoint> viewpoint;  ///< if it is whole
        dvec3 eye{0};
    };

    float memory_for(const Film& film, uint32_t samples) const;

    RenderDevice& device_;
    Picture last_;
    Picture history_;
    std::array<Buffer<vec4>, 2> light_;
};

}  // namespace gnomon
