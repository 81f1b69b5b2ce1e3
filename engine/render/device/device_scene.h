#pragma once

#include <memory>
#include <tuple>

#include "engine/bvh/device_builder.h"
#include "engine/compute/buffer.h"
#include "engine/compute/kernel_library.h"
#include "engine/render/device/texel_pool.h"
#include "kernels/common/scene_types.h"

namespace gnomon {

/// A scene's buffers, in the order of SCENE_PARAMETERS.
class DeviceScene {
public:
    /// Shares the heavy buffers with `earlier` if the geometry is the same.
    DeviceScene(const Context& context, const Scene& scene, const DeviceScene* earlier = nullptr);

    auto arguments() const {
        return std::tie(counts_, heavy_->vertices, heavy_->uvs, heavy_->colors, heavy_->primitives, spheres_, parts_,
                        materials_, heavy_->texels);
    }

    /// What a tree is built from. The scene must be the one that was uploaded.
    PrimitiveBuffers primitives(const Scene& scene) const;
    /// They leave out of the kernels whatever this scene does not have.
    const Defines& defines() const { return defines_; }
    /// Or blended surfaces.
    bool has_glass() const { return defines_.value_of("HAS_GLASS") != 0; }
    const shared::SceneCounts& counts() const { return counts_; }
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
        Buffer<uint32_t> texels;
        std::vector<TexelPool::Place> textures;
        std::string warning;
    };

    std::shared_ptr<const Heavy> heavy_;
    shared::SceneCounts counts_{};
    Buffer<vec4> spheres_;
    Buffer<shared::Part> parts_;
    Buffer<shared::Material> materials_;
    Defines defines_;
};

}  // namespace gnomon
