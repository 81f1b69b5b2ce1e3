#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/render/integrators/renderer.h"

namespace gnomon {

/// Device time in milliseconds, by kernel name.
using KernelTimes = std::map<std::string, double, std::less<>>;

double total_of(const KernelTimes& times);

/// Draws one sample of the shaded view or of the user's kernel off screen, under any launch settings and at any size.
class FrameTimer {
public:
    /// The renderer must outlive it. Only the camera, lighting, transport, look and kernel are taken from the settings.
    FrameTimer(Renderer& renderer, const Settings& settings);

    RenderDevice& device() { return renderer_.device(); }
    std::vector<PassReport> passes(const LaunchSettings& launch, Size picture);
    /// See `Renderer::row_step`.
    uint32_t row_step(const LaunchSettings& launch);
    /// How many pixels the device has memory to draw at once.
    uint64_t max_pixels();

    KernelTimes time(const LaunchSettings& launch, Size picture, Rows rows);
    KernelTimes time(const LaunchSettings& launch, Size picture) { return time(launch, picture, {0, picture.height}); }
    /// A hash of the film and of the tone-mapped picture.
    size_t picture_hash(const LaunchSettings& launch, Size picture);

private:
    const Settings& settings_with(const LaunchSettings& launch);
    void allocate(Size picture, Rows rows);

    Renderer& renderer_;
    Settings settings_;
    Film film_;
    Buffer<uint8_t> resolved_;
    std::vector<vec4> read_back_;
};

}  // namespace gnomon
