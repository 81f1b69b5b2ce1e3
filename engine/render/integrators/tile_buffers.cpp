#include "engine/render/integrators/tile_buffers.h"

#include <algorithm>

#include "engine/support/error.h"

namespace gnomon {
namespace {

size_t visibility_words(const shared::Frame& frame) {
    return (frame.light_count + 31) / 32;
}

}  // namespace

size_t TileBuffers::max_pixel_bytes(const shared::Frame& frame) {
    return std::max(sizeof(shared::RayRecord), sizeof(uint32_t) * visibility_words(frame));
}

void TileBuffers::reserve(const Context& context, Resources written, const FrameTile& tile) {
    const auto reserve_if_written = [&](Resource resource, auto& buffer, size_t per_pixel = 1) {
        if (written.has(resource)) buffer.reserve(context, tile.size.area() * per_pixel, "the rays of a frame");
    };
    reserve_if_written(Resource::rays, rays);
    reserve_if_written(Resource::hits, hits);
    reserve_if_written(Resource::blockers, blockers);
    reserve_if_written(Resource::visibility, visibility, visibility_words(tile.frame));
    reserve_if_written(Resource::step_counts, step_counts);
    reserve_if_written(Resource::transmittance, transmittance);
    reserve_if_written(Resource::reference_hits, reference_hits);
    reserve_if_written(Resource::reference_visibility, reference_visibility, visibility_words(tile.frame));
}

const Memory& TileBuffers::operator[](Resource resource) const {
    switch (resource) {
        case Resource::rays: return rays;
        case Resource::hits: return hits;
        case Resource::blockers: return blockers;
        case Resource::visibility: return visibility;
        case Resource::step_counts: return step_counts;
        case Resource::transmittance: return transmittance;
        case Resource::reference_hits: return reference_hits;
        case Resource::reference_visibility: return reference_visibility;
        default: fail("resource {} is not a buffer of a tile", static_cast<int>(resource));
    }
}

}  // namespace gnomon
