#pragma once

#include "engine/render/device/device_lighting.h"
#include "engine/render/device/render_device.h"
#include "engine/render/film/film.h"
#include "engine/render/integrators/frame_tile.h"
#include "engine/render/integrators/tile_buffers.h"

namespace gnomon {

/// Direct lighting with shadow rays, and the debugging views, which show the same rays in other ways.
class DirectIntegrator {
public:
    /// The device and the lighting must outlive the integrator.
    DirectIntegrator(RenderDevice& device, const DeviceLighting& lighting) : device_(device), lighting_(lighting) {}

    /// The largest number of pixels that a tile may have.
    uint64_t max_pixels(const shared::Frame& frame) const;
    /// The steps that add one sample of the tile to the film.
    Steps steps(const FrameTile& tile, const Film& film);

    const TileBuffers& buffers() const { return buffers_; }
    /// Overwrites the buffers between the steps, so that no result of an earlier frame survives in them.
    void poison_buffers();

private:
    using List = std::vector<Step>;

    bool has_glass() const { return device_.device_scene().has_glass(); }

    // These append steps. `output` is the buffer that gets the result.
    void find_hits(const FrameTile& tile, Traversal traversal, Resource output, List& steps);
    void find_visibility(const FrameTile& tile, Traversal traversal, Resource output, List& steps);
    void find_blockers(const FrameTile& tile, Traversal traversal, List& steps);
    void find_for_view(const FrameTile& tile, Needs needs, Traversal traversal, List& steps);

    Step prepare(const Pass& pass, const FrameTile& tile, const Defines& defines = {});
    /// For a pass whose work grows with the number of lights.
    Step prepare_lit(const Pass& pass, const FrameTile& tile, const Defines& defines = {});
    Step trace_transmittance(const FrameTile& tile);
    Step list_primary_rays(const FrameTile& tile);
    Step list_shadow_rays(const FrameTile& tile, uint32_t light, Resource visibility = Resource::visibility);
    Step trace_list(const FrameTile& tile, RayQuery query, Traversal traversal, Resource output);
    Step write_aovs(const FrameTile& tile, const Film& film);
    Step shade(const FrameTile& tile, const Film& film);
    Step trace_and_shade(const FrameTile& tile, const Film& film, bool has_hits);
    Step inspect(const FrameTile& tile, const Film& film);

    RenderDevice& device_;
    const DeviceLighting& lighting_;
    TileBuffers buffers_;
};

}  // namespace gnomon
