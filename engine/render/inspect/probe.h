#pragma once

#include <optional>
#include <vector>

#include "engine/render/inspect/probe_result.h"
#include "engine/render/integrators/renderer.h"

namespace gnomon {

enum class LightsListed : uint8_t {
    all,  ///< in the settings' order
    /// Like `all`, unless there are many lamps. Then it lists those with the highest unshadowed irradiance, brightest
    /// first, and the chosen light.
    that_matter,
};

/// Finds out why a pixel is lit or dark. `pixel` is counted from the top left, and must lie in the picture. To follow a
/// pinned pixel while the camera moves on, pass the camera and picture size that it was pinned with.
Probe probe_pixel(Renderer& renderer, const Settings& settings, Size picture, glm::uvec2 pixel,
                  LightsListed listed = LightsListed::all);

/// The path that path tracing takes for one sample of that pixel.
std::vector<PathSegment> probe_path(Renderer& renderer, const Settings& settings, Size picture, glm::uvec2 pixel,
                                    Sample sample);

/// For each point, whether the camera sees it. A point on a surface counts as seen. Overlays use this for hidden-line
/// removal.
std::vector<bool> seen_from(Renderer& renderer, const Camera& camera, std::span<const dvec3> points);

/// The object under a pixel, if any.
std::optional<SurfaceHit> object_at(Renderer& renderer, const Camera& camera, Size picture, const dvec2& point);

}  // namespace gnomon
