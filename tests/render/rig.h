#pragma once

#include "engine/render/session/still.h"
#include "tests/support/shapes.h"

namespace gnomon::test {

using Rays = std::vector<shared::RayRecord>;
using Hits = std::vector<shared::Hit>;

Device default_device(std::optional<DeviceKind> kind = {});

/// A scene on the default device.
struct Rig {
    /// Passing the device off as another `kind` gives it that kind's BVH width and kernels.
    explicit Rig(const Scene& scene, KernelSources sources = {}, std::optional<DeviceKind> kind = {});
    Rig(const Device& device, const Scene& scene, KernelSources sources = {});

    /// Returns the view's linear values.
    std::vector<float> render(const Settings& settings, Size size);
    Hits trace(const Rays& rays, RayQuery query = RayQuery::nearest, const LaunchSettings& launch = {});

    Context context;
    Renderer renderer;
};

shared::RayRecord ray(const dvec3& origin, const dvec3& direction, float t_min = 0, float t_max = HUGE_VALF);

/// Rays with origins uniform in a cube, and uniform directions.
Rays random_rays(size_t count, double half_side, uint32_t seed);

/// One sample of a view, under a sun with hard shadows and no other light.
Settings sunlit(const Camera& camera, const dvec3& toward_sun, View view = View::shadow);

/// Triangles, spheres, a texture and a cut-out: something for every path through the kernels.
Scene mixed_scene();
/// Looks at `mixed_scene` under a soft sun and a lamp.
Settings mixed_settings();

/// How many values differ in any bit. Pictures of different sizes differ everywhere.
size_t differences(const std::vector<float>& a, const std::vector<float>& b);
size_t differences(const Hits& a, const Hits& b);

double mean_of(const std::vector<float>& values);

}  // namespace gnomon::test
