#pragma once

#include <span>
#include <vector>

#include "engine/scene/light.h"

namespace gnomon {

/// The small, bright spots of an environment map, which direct mode takes out of it and traces as lights.
struct PanoramaSuns {
    /// In the map's own space: X is to the right of its middle, Y is up, and Z is its middle.
    std::vector<Light> suns;
    std::vector<size_t> texels;  ///< that they stand for
};

PanoramaSuns find_suns(const EnvironmentMap& map);

/// In that space, of a place that is counted in texels.
dvec3 direction_on_map(Size size, double x, double y);

/// The suns as the lighting turns and scales its map.
std::vector<Light> suns_in_world(std::span<const Light> suns, const Lighting& lighting);

/// The level direction toward the middle of the lighting's map.
dvec3 map_middle(const Lighting& lighting);

}  // namespace gnomon
