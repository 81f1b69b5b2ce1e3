#pragma once

#include "engine/render/profile/reasons.h"
#include "engine/render/session/live_picture.h"

namespace gnomon {

/// The median time of a BVH build with the current builder. The device builder's first builds, which compile kernels
/// and allocate, are a warm-up and do not count. The host builder runs only once.
double warm_build_ms(RenderDevice& render_device);

struct RaySpeed {
    std::string_view kind;  ///< "primary", "shadow" or "diffuse"
    size_t rays = 0;
    double mrays_per_s = 0;
};

/// Millions of rays a second, from the median of the times. It is 0 if there are no times.
double mrays_per_s(size_t rays, const std::vector<double>& ms);

/// Times three lists of rays: primary rays through each pixel, and from their hits shadow rays toward the first light
/// and diffuse rays in cosine-weighted directions.
std::vector<RaySpeed> time_rays(Renderer& renderer, const Settings& settings, Size size, uint32_t repeats);

/// Whole frames, traced and resolved but not shown. Each time is a median. If the scene has a playhead, its clip plays.
FrameReport time_frames(Renderer& renderer, const Settings& settings, Size size, uint32_t repeats);

struct ProfiledPass {
    PassReport pass;
    LaunchProfile profile;
};

/// Profiles each pass that a frame launches.
std::vector<ProfiledPass> profile_frame(Renderer& renderer, const Settings& settings, Size size);

/// Like `time_frames`, while one instance is dragged. The scene must have an instance.
FrameReport time_drag(Renderer& renderer, const Settings& settings, Size size, uint32_t repeats);

}  // namespace gnomon
