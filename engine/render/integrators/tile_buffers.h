#pragma once

#include "engine/compute/buffer.h"
#include "engine/render/device/pass.h"
#include "engine/render/integrators/frame_tile.h"
#include "kernels/common/ray_types.h"

namespace gnomon {

/// The buffers between the passes of direct lighting and of the debugging views, one for each `Resource` of that name.
/// They hold one tile, and none is allocated until a pass writes it.
struct TileBuffers {
    Buffer<shared::RayRecord> rays;
    Buffer<shared::Hit> hits;
    Buffer<shared::Hit> blockers;
    Buffer<uint32_t> visibility;
    Buffer<uint32_t> step_counts;
    Buffer<float> transmittance;
    Buffer<shared::Hit> reference_hits;
    Buffer<uint32_t> reference_visibility;

    /// The most bytes that one pixel takes in any one buffer.
    static size_t max_pixel_bytes(const shared::Frame& frame);

    /// Makes room for the tile in each buffer that is among `written`.
    void reserve(const Context& context, Resources written, const FrameTile& tile);

    /// Throws an `Error` for a resource that is not one of these buffers.
    const Memory& operator[](Resource resource) const;
};

}  // namespace gnomon
