#pragma once

#include "engine/render/session/live_picture.h"

namespace gnomon {

/// The median time of building the tree with the builder that is set. The device's first builds, which compile its
/// kernels and allocate, are left out. The host builds once.
double warm_build_ms(RenderDevice& render_device);

struct RaySpeed {
    std::string_view kind;  ///< "primary", "shadow" or "diffuse"
    size_t rays = 0;
    double mrays_per_s = 0;
};

/// Millions of rays a second, by the median of the times. It is 0 if there are none.
double mrays_per_s(size_t rays, const std::vector<double>& ms);

/// Times three lists of rays: through each pixel, and from what those hit toward the first light and in random
/// directions.
std::vector<RaySpeed> time_rays(Renderer& renderer, const Settings& settings, Size size, uint32_t repeats);

/// Whole frames, traced and resolved but not shown. Each time is a median. If the scene has a playhead, its clip plays.
FrameReport time_frames(Renderer& renderer, const Settings& settings, Size size, uint32_t repeats);

/// The same while an instance is dragged, which the scene must have.
FrameReport time_drag(Renderer& renderer, const Settings& settings, Size size, uint32_t repeats);

}  // namespace gnomon
