#pragma once

#include <string>
#include <vector>

#include "engine/scene/scene.h"

namespace gnomon {

/// Every texture with its mip chain, one after another, as the device holds them.
struct TexelPool {
    struct Place {
        uint32_t first = 0;
        Size size;
    };

    std::vector<uint32_t> texels;
    std::vector<Place> places;  ///< one for each texture
    std::string warning;        ///< if any had to be reduced
};

/// Halves the largest textures until all fit in `max_bytes`.
TexelPool pool_textures(const Scene& scene, uint64_t max_bytes);

}  // namespace gnomon
