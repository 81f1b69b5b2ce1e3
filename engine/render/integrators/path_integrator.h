#pragma once

#include "engine/render/device/device_lighting.h"
#include "engine/render/device/render_device.h"
#include "engine/render/film/film.h"
#include "engine/render/integrators/frame_tile.h"
#include "kernels/common/path_types.h"

namespace gnomon {

/// One segment of a path: a ray, and what happened at the vertex that it reached.
struct PathRecord {
    shared::RayRecord ray;
    shared::Hit hit;  ///< from the BVH, which does not hold the ground plane
    vec3 throughput{0};
    std::optional<shared::RayRecord> shadow_ray;  ///< of next-event estimation at that vertex
    shared::Hit blocker{};
    vec3 radiance{0};  ///< the path's sum up to and including that vertex
};

/// Wavefront path tracing (Laine, Karras and Aila, "Megakernels Considered Harmful", 2013): each stage is a kernel, and
/// the compacted queues between them hold only the paths that are still alive.
class PathIntegrator {
public:
    /// The device and the lighting must outlive the integrator.
    PathIntegrator(RenderDevice& render_device, const DeviceLighting& lighting)
        : device_(render_device), lighting_(lighting) {}

    /// The largest number of paths in flight, which is a tile's pixels times its samples.
    uint64_t max_pixels() const;
    /// The steps that add the tile's samples to the film. The loop runs once for each bounce.
    Steps steps(const FrameTile& tile, const Film& film);

    /// Call inside `Launcher::run`. Traces the path of a tile of one pixel, and reads back each of its segments.
    std::vector<PathRecord> record_path(const FrameTile& tile);

    /// Overwrites the buffers between the stages, so that no result of an earlier frame survives in them.
    void poison_buffers();

private:
    struct Queue {
        Buffer<shared::RayRecord> rays;
        Buffer<shared::Path> paths;
    };

    bool has_glass() const { return device_.device_scene().has_glass(); }
    /// The depth at which no path can go on.
    uint32_t last_depth(const FrameTile& tile) const;
    void update_scene();
    void tabulate_albedo();
    void reserve_queues(const FrameTile& tile);

    /// A step in which each pixel's work-item goes through all of the tile's samples.
    Step prepare_pixels(const Pass& pass, const FrameTile& tile);
    // A step over a queue is prepared for the queue's capacity, and launched for its actual length.
    Step start(const FrameTile& tile);
    Step extend(const FrameTile& tile, Size queue, const Pass& pass);
    Step write_aovs(const FrameTile& tile, const Film& film);
    Step scatter(const FrameTile& tile, Size queue);
    Step connect(const FrameTile& tile, Size queue);
    Step gather(const FrameTile& tile, Size queue);
    Step finish(const FrameTile& tile, const Film& film);

    RenderDevice& device_;
    const DeviceLighting& lighting_;

    std::optional<uint64_t> scene_version_;
    uint32_t emitter_count_ = 0;
    Buffer<shared::Emitter> emitters_;
    Buffer<shared::LightNode> emitter_tree_;
    Buffer<float> emitter_cdf_;
    Buffer<float> albedos_;
    uint32_t albedo_layers_ = 0;
    uint32_t needed_albedo_layers_ = 0;

    uint32_t depth_ = 0;
    shared::QueueLengths queued_{};
    Queue queue_;
    Queue next_;
    /// Also `Resource::blockers`: a bounce has used its hits by the time that it traces its shadow rays.
    Buffer<shared::Hit> hits_;
    Buffer<shared::RayRecord> shadow_rays_;
    Buffer<shared::uint4> shadow_media_;
    Buffer<vec4> pending_light_;
    Buffer<shared::QueueLengths> lengths_;  ///< of the queues, after each bounce
    Buffer<vec4> radiance_;
};

}  // namespace gnomon
