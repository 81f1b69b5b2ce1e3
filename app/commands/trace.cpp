#include <atomic>

#include "app/commands/commands.h"
#include "engine/formats/parallel.h"
#include "engine/formats/ray_files.h"
#include "engine/options/session.h"
#include "engine/render/session/benchmark.h"
#include "engine/results/json.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

/// A list of rays is one-dimensional, so only the work-group's area counts.
LaunchSettings launch_for_list(LaunchSettings launch) {
    if (const std::optional<Size> group = launch.every_kernel.group) {
        const auto items = static_cast<uint32_t>(std::min<size_t>(group->area(), UINT32_MAX));
        std::optional<Size>& own = launch.kernels[std::string(pass::rays.name())].group;
        own = own.value_or(Size{items, 1});
    }
    return launch;
}

/// The origin and the direction must be finite, but t_min and t_max may be infinite.
bool is_traceable(const shared::RayRecord& ray) {
    const auto is_finite = [](const vec3& v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); };
    return is_finite(ray.origin) && is_finite(ray.direction) && vec3(ray.direction) != vec3(0) &&
           !std::isnan(ray.origin.w) && !std::isnan(ray.direction.w);
}

void trace(RenderSession& session, const Options& options, const Scene& scene,
           std::span<const shared::RayRecord> rays) {
    RenderDevice& render_device = session.render_device();

    std::vector<double> times;
    std::vector<shared::Hit> hits =
        render_device.trace(rays, options.any_hit ? RayQuery::any_blocker : RayQuery::nearest,
                            launch_for_list(options.launch), options.repeat.value_or(1), &times);
    std::atomic<size_t> untraceable = 0;
    for_each_index(rays.size(), [&](size_t ray) {
        if (is_traceable(rays[ray])) return;
        hits[ray] = {HUGE_VALF, 0, 0, -1};
        ++untraceable;
    });
    const auto found =
        std::count_if(hits.begin(), hits.end(), [](const shared::Hit& hit) { return hit.primitive >= 0; });
    const Geometry& geometry = *scene.geometry;
    const uint64_t numbers = placed_triangles(geometry) + dropped_triangles(geometry) + scene.spheres.size();
    write_hits(options.hits, hits, numbers - 1 > INT32_MAX, [&](const shared::Hit& hit) {
        return number_in_file(geometry, hit.primitive, stored_instance(geometry, hit.instance));
    });

    const size_t not_finite = untraceable;
    if (not_finite > 0) {
        warn(fmt::format("{}: {} of {} rays are not finite, or have no direction; they hit nothing",
                         options.rays.string(), not_finite, rays.size()));
    }
    const double speed = mrays_per_s(rays.size(), times);
    const double build_ms = warm_build_ms(render_device);
    const std::string& device = session.device().name;
    if (options.json) {
        print_json({{"mrays_per_s", speed},
                    {"build_ms", build_ms},
                    {"rays", rays.size()},
                    {"hits", found},
                    {"not_finite", not_finite},
                    {"device", device}});
    } else {
        fmt::print(stderr, "Wrote {}: {} of {} rays hit, at {:.1f} Mrays/s on {}. The tree took {:.1f} ms.\n",
                   options.hits.string(), found, rays.size(), speed, device, build_ms);
    }
}

}  // namespace

void run_trace(const Options& options) {
    require_writable(options.hits);
    const DevicePreload preload = preload_device(options);
    const Scene scene = open_scene(options);
    const std::vector<shared::RayRecord> rays = read_rays(options.rays, scene.geometry->origin);
    with_session(
        options, scene, [&](RenderSession& session) { trace(session, options, scene, rays); },
        options.repeat ? std::nullopt : std::optional<double>(rays.size()));
}

}  // namespace gnomon
