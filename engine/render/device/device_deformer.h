#pragma once

#include "engine/compute/buffer.h"
#include "engine/compute/compute.h"
#include "engine/scene/pose.h"
#include "kernels/animation/deform_types.h"

namespace gnomon {

/// The skins and morphs of a geometry's meshes, on the device.
class DeviceDeformer {
public:
    DeviceDeformer(const Context& context, const Geometry& geometry);

    /// Skins and morphs the vertices of all deforming meshes, waits for the kernel, and returns whether there are any.
    bool deform(Compute& compute, const Pose& pose, const Buffer<vec4>& vertices);

    size_t bytes() const { return bytes_in(rest_, influences_, shifts_); }

private:
    std::vector<uint32_t> meshes_;
    Buffer<shared::RestVertex> rest_;
    Buffer<shared::Influence> influences_;
    Buffer<shared::MorphDelta> shifts_;
    Buffer<vec4> joints_;
    Buffer<float> weights_;
};

}  // namespace gnomon
