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

/// Which parts of the BVH a change of the scene has invalidated.
struct StaleTrees {
    bool all = false;
    bool tlas = false;
    bool deformed = false;
};

/// A scene's buffers, in the order of SCENE_PARAMETERS.
class DeviceScene {
public:
    /// Shares the vertex, primitive and texture buffers with `earlier` if the geometry is the same. Do not call this
    /// inside `Launcher::run`.
    DeviceScene(Compute& compute, const Scene& scene, const DeviceScene* earlier = nullptr);

    /// Uploads what has changed. `before` holds the earlier values of the changed parts. If this throws, the object is
    /// unusable.
    StaleTrees update(Compute& compute, const Scene& scene, const SceneChanges& before);

    auto arguments() const {
        return std::tie(counts_, geometry_buffers_->vertices, geometry_buffers_->uvs, geometry_buffers_->colors,
                        geometry_buffers_->primitives, spheres_, parts_, instances_, materials_,
                        geometry_buffers_->texels);
    }

    /// The buffers that a BVH is built from.
    PrimitiveBuffers primitives() const {
        return {geometry_buffers_->vertices, geometry_buffers_->primitives, spheres_, parts_, instances_, counts_};
    }
    const Levels& levels() const { return levels_; }
    /// The scene must be the one that was uploaded.
    shared::Instance record_of(const Scene& scene, uint32_t instance) const {
        return records_.record_of(scene, levels_, pose_, instance);
    }
    const Pose& pose() const { return pose_; }
    /// The feature macros, which compile out of the kernels whatever this scene does not have.
    const Defines& defines() const { return defines_; }
    /// Alpha-blended surfaces count as glass.
    bool has_glass() const { return defines_.value_of("HAS_GLASS") != 0; }
    bool has_blends() const { return has_blends_; }
    const shared::SceneCounts& counts() const { return counts_; }
    /// The size of all buffers but the materials and textures.
    size_t geometry_bytes() const;
    /// Says what the device could not hold at full size. Empty if everything fits.
    const std::string& warning() const { return geometry_buffers_->warning; }

private:
    struct GeometryBuffers {
        GeometryBuffers(const Context& context, const Scene& scene);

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

    /// Returns whether the alpha cut-out flags in the BVH's leaves are now stale.
    bool upload_parts(const Context& context, const Scene& scene);
    void upload_materials(const Context& context, const Scene& scene);
    void upload_instances(const Scene& scene, uint32_t first, uint32_t end);

    std::shared_ptr<GeometryBuffers> geometry_buffers_;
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
    bool has_blends_ = false;
};

}  // namespace gnomon
