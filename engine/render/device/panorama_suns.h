#pragma once

#include <span>
#include <vector>

#include "engine/scene/light.h"

namespace gnomon {

/// The small, bright spots of an environment map, which direct mode takes out of it and traces as lights.
struct PanoramaSuns {
    /// In the map's own space: Z points to its centre, X to the right of that, and Y up.
    std::vector<Light> suns;
    std::vector<size_t> texels;  ///< the indices of the texels that the suns replace
};

PanoramaSuns find_suns(const EnvironmentMap& map);

/// The direction in the map's own space of a position that is given in texels.
dvec3 direction_on_map(Size size, double x, double y);

/// The suns in world space, with the rotation and intensity that the lighting gives its map.
std::vector<Light> suns_in_world(std::span<const Light> suns, const Lighting& lighting);

/// The horizontal direction, in world space, toward the centre of the lighting's map.
dvec3 map_middle(const Lighting& lighting);

}  // namespace gnomon
