#pragma once

#include "app/viewport/ray_caster.h"
#include "engine/render/device/render_device.h"

namespace gnomon {

/// A `RayCaster` for the device's scene. It takes one launch, and one more for each filtered-out surface that a ray
/// has to pass.
std::vector<QueryHit> cast_in_scene(RenderDevice& device, const RayFilter& filter, std::span<const QueryRay> rays);

}  // namespace gnomon
