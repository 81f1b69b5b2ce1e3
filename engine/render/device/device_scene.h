#pragma once

#include <memory>
#include <tuple>

#include "engine/bvh/device_builder.h"
#include "engine/bvh/instances.h"
#include "engine/compute/buffer.h"
#include "engine/compute/kernel_library.h"
#include "engine/render/device/device_deformer.h"
#include "engine/render/device/texel_pool.h"
#include "engine/scene/changes.h"
#include "kernels/common/scene_types.h"

namespace gnomon {

/// What a change has made stale of a scene's trees.
struct StaleTrees {
    bool all = false;
    bool top_level = false;
    bool deformed = false;
};

/// A scene's buffers, in the order of SCENE_PARAMETERS.
class DeviceScene {
public:
    /// Shares the heavy buffers with `earlier` if the geometry is the same. Not for use inside `Launcher::run`.
    DeviceScene(Compute& compute, const Scene& scene, const DeviceScene* earlier = nullptr);

    /// Uploads what has changed since the scene was as `before` says. If that throws, this is of no more use.
    StaleTrees follow(Compute& compute, const Scene& scene, const SceneChanges& before);

    auto arguments() const {
        return std::tie(counts_, heavy_->vertices, heavy_->uvs, heavy_->colors, heavy_->primitives, spheres_, parts_,
                        instances_, materials_, heavy_->texels);
    }

    /// What a tree is built from.
    PrimitiveBuffers primitives() const {
        return {heavy_->vertices, heavy_->primitives, spheres_, parts_, instances_, counts_};
    }
    const Levels& levels() const { return levels_; }
    /// The scene must be the one that was uploaded.
    shared::Instance record_of(const Scene& scene, uint32_t instance) const {
        return records_.record_of(scene, levels_, pose_, instance);
    }
    const Pose& pose() const { return pose_; }
    /// They leave out of the kernels whatever this scene does not have.
    const Defines& defines() const { return defines_; }
    /// Or blended surfaces.
    bool has_glass() const { return defines_.value_of("HAS_GLASS") != 0; }
    const shared::SceneCounts& counts() const { return counts_; }
    /// Of all but the materials and textures.
    size_t geometry_bytes() const;
    /// What the device could not hold in full, if anything.
    const std::string& warning() const { return heavy_->warning; }

private:
    struct Heavy {
        Heavy(const Context& context, const Scene& scene);

        std::shared_ptr<const Geometry> geometry;
        size_t sphere_count;
        Buffer<vec4> vertices;
        Buffer<vec2> uvs;
        Buffer<shared::uint2> colors;
        Buffer<shared::uint4> primitives;
        DeviceDeformer deformer;
        Buffer<uint32_t> texels;
        std::vector<TexelPool::Place> textures;
        std::string warning;
    };

    /// Says whether the leaves' marks for cut-outs are stale.
    bool upload_parts(const Context& context, const Scene& scene);
    void upload_materials(const Context& context, const Scene& scene);
    void upload_instances(const Scene& scene, uint32_t first, uint32_t end);

    std::shared_ptr<Heavy> heavy_;
    Levels levels_;
    InstanceRecords records_;
    Pose pose_;
    shared::SceneCounts counts_{};
    std::vector<vec4> uploaded_spheres_;
    std::vector<shared::Part> uploaded_parts_;
    Buffer<vec4> spheres_;
    Buffer<shared::Part> parts_;
    Buffer<shared::Instance> instances_;
    Buffer<shared::Material> materials_;
    Defines defines_;
};

}  // namespace gnomon
