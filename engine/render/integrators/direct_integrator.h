#pragma once

#include "engine/render/device/device_lighting.h"
#include "engine/render/device/render_device.h"
#include "engine/render/film/film.h"
#include "engine/render/integrators/frame_tile.h"

namespace gnomon {

/// Lights and their shadows, and the debugging views, which show the same rays in other ways.
class DirectIntegrator {
public:
    /// Both must outlive it.
    DirectIntegrator(RenderDevice& device, const DeviceLighting& lighting) : device_(device), lighting_(lighting) {}

    /// The most pixels that a tile may have.
    uint64_t most_pixels(const shared::Frame& frame) const;
    /// What adds one sample of the tile to the film.
    Steps steps(const FrameTile& tile, const Film& film);

    /// Overwrites what the steps hand to each other.
    void scramble();

private:
    using List = std::vector<Step>;
    using Hits = Buffer<shared::Hit>;
    using Visibility = Buffer<uint32_t>;

    bool has_glass() const { return device_.device_scene().has_glass(); }

    void find_hits(const FrameTile& tile, Traversal traversal, Hits& hits, List& steps);
    void find_visibility(const FrameTile& tile, Traversal traversal, Visibility& visibility, List& steps);
    void find_blockers(const FrameTile& tile, Traversal traversal, List& steps);
    void find_for_view(const FrameTile& tile, Needs needs, Traversal traversal, List& steps);

    Step prepare(const Pass& pass, const FrameTile& tile, const Defines& defines = {});
    /// For a pass whose work grows with the lights.
    Step prepare_lit(const Pass& pass, const FrameTile& tile, const Defines& defines = {});
    Step find_shares(const FrameTile& tile);
    Step list_primary_rays(const FrameTile& tile);
    Step list_shadow_rays(const FrameTile& tile, uint32_t light, Visibility& visibility);
    Step trace_list(const FrameTile& tile, RayQuery query, Traversal traversal, Hits& hits,
                    const RayKernel& kernel = {});
    Step note_aovs(const FrameTile& tile, const Film& film);
    Step shade(const FrameTile& tile, const Film& film);
    Step trace_and_shade(const FrameTile& tile, const Film& film);
    Step inspect(const FrameTile& tile, const Film& film);

    /// For each pixel.
    template <class Element>
    const Buffer<Element>& room_in(Buffer<Element>& buffer, const FrameTile& tile, size_t elements = 1);
    const Visibility& room_for_lights(Visibility& visibility, const FrameTile& tile);

    RenderDevice& device_;
    const DeviceLighting& lighting_;
    Hits hits_;
    Visibility visibility_;
    // For the exhaustive tracer and the debugging views.
    Buffer<shared::RayRecord> rays_;
    Hits other_hits_;
    Visibility other_visibility_;
};

}  // namespace gnomon
