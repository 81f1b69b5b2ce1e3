#pragma once

#include "engine/render/device/device_lighting.h"
#include "engine/render/device/render_device.h"
#include "engine/render/film/film.h"
#include "engine/render/integrators/frame_tile.h"
#include "kernels/common/path_types.h"

namespace gnomon {

/// What one path did between two surfaces.
struct PathRecord {
    shared::RayRecord ray;
    shared::Hit hit;  ///< in the tree, which does not hold the ground
    vec3 throughput{0};
    std::optional<shared::RayRecord> shadow_ray;  ///< from the surface that it reached
    shared::Hit blocker{};
    vec3 gathered{0};  ///< so far
};

/// Path tracing as a wavefront (Laine, Karras and Aila, "Megakernels Considered Harmful", 2013): each stage is a
/// kernel, and between them lie queues that hold only the paths which go on.
class PathIntegrator {
public:
    /// Both must outlive it.
    PathIntegrator(RenderDevice& render_device, const DeviceLighting& lighting)
        : device_(render_device), lighting_(lighting) {}

    /// The most pixels that a tile may have, in all its samples.
    uint64_t most_pixels() const;
    /// What adds the samples of the tile to the film. The loop runs once for each bounce.
    Steps steps(const FrameTile& tile, const Film& film);

    /// Inside `Launcher::run`: the whole path of a tile of one pixel.
    std::vector<PathRecord> follow(const FrameTile& tile);

    /// Overwrites what the stages hand to each other.
    void scramble();

private:
    struct Queue {
        Buffer<shared::RayRecord> rays;
        Buffer<shared::Path> paths;
    };

    bool has_glass() const { return device_.device_scene().has_glass(); }
    void follow_scene();
    void tabulate_albedo();
    void make_room(const FrameTile& tile);

    // The queues' steps are prepared for their greatest length, and launched for the one that they have.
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
    bool blends_ = false;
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
    Buffer<vec4> pending_;
    Buffer<shared::QueueLengths> lengths_;  ///< after each depth
    Buffer<vec4> gathered_;
};

}  // namespace gnomon
