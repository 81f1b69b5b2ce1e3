#pragma once

#include "engine/render/band.h"
#include "engine/render/device_lighting.h"
#include "engine/render/film.h"
#include "engine/render/scene_tracer.h"
#include "kernels/path_types.h"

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
class PathTracer {
public:
    /// Both must outlive it.
    PathTracer(SceneTracer& tracer, const DeviceLighting& lighting) : tracer_(tracer), lighting_(lighting) {}

    /// The most pixels that a band may have.
    uint64_t most_pixels() const;
    /// Its stages, in order.
    std::vector<Step> steps(const Band& band, bool with_guides);

    /// Inside `Launcher::run`.
    void add_band(const Band& band, const Film& film);
    /// Inside `Launcher::run`: the whole path of a band of one pixel.
    std::vector<PathRecord> follow(const Band& band);

    /// Overwrites what the stages hand to each other.
    void scramble();

private:
    struct Queue {
        Buffer<shared::RayRecord> rays;
        Buffer<shared::Path> paths;
    };

    bool has_glass() const { return tracer_.device_scene().has_glass(); }
    void follow_scene();
    void tabulate_albedo();
    void start(const Band& band);
    void extend(const Band& band, uint32_t depth, uint32_t count);
    shared::QueueLengths scatter(const Band& band, uint32_t depth, uint32_t count);
    void connect(const Band& band, uint32_t count);
    Step scatter_step(const Band& band, uint32_t count);
    RayKernel ray_kernel(const Pass& pass, double weight = 1) const;

    SceneTracer& tracer_;
    const DeviceLighting& lighting_;

    std::optional<uint64_t> scene_version_;
    bool blends_ = false;
    shared::Glow glow_{};
    Buffer<uint32_t> emitters_;
    Buffer<float> emitter_totals_;
    Buffer<float> albedos_;
    uint32_t albedo_layers_ = 0;
    uint32_t needed_albedo_layers_ = 0;

    Queue queue_;
    Queue next_;
    Buffer<shared::Hit> hits_;
    Buffer<shared::RayRecord> shadow_rays_;
    Buffer<shared::uint4> shadow_media_;
    Buffer<vec4> pending_;
    Buffer<shared::QueueLengths> lengths_;  ///< after each depth
    Buffer<vec4> gathered_;
};

}  // namespace gnomon
