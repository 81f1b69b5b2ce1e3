#include "app/viewport/prober.h"

#include <algorithm>
#include <utility>

#include "app/viewport/camera_controls.h"
#include "engine/render/device/frame_setup.h"
#include "engine/render/film/regions.h"
#include "engine/render/inspect/kernel_probe.h"

namespace gnomon {
namespace {

/// How many of the previously visited boxes are drawn. More would hide the current one.
constexpr size_t earlier_boxes = 6;

void add_shadow_ray(const ProbedLight& light, const dvec3& start, double infinite_ray_length, bool chosen,
                    std::vector<WorldLine>& strokes) {
    const dvec3 end =
        start + (std::isfinite(light.ray.length) ? light.ray.length : infinite_ray_length) * light.ray.direction;
    if (!light.blocker) {
        strokes.push_back({{start, end}, light.verdict == Verdict::lit ? LineKind::lit : LineKind::untraced, chosen});
        return;
    }
    strokes.push_back({{start, light.blocker->position}, LineKind::blocked, chosen});
    if (!chosen) return;
    strokes.push_back({{light.blocker->position, end}, LineKind::beyond_blocker});
    if (const auto& corners = light.blocker->corners) {
        for (size_t i = 0; i < 3; ++i)
            strokes.push_back({{(*corners)[i], (*corners)[(i + 1) % 3]}, LineKind::triangle, true});
    }
}

void add_traversal(const std::vector<Visit>& visits, size_t step, std::vector<WorldLine>& strokes) {
    if (visits.empty()) return;
    step = std::min(step, visits.size() - 1);
    for (size_t i = step - std::min(step, earlier_boxes); i < step; ++i) {
        add_box(visits[i].box, LineKind::earlier_box, false, strokes);
    }
    add_box(visits[step].box, visits[step].is_leaf ? LineKind::leaf : LineKind::box, true, strokes);
}

void add_path(const std::vector<PathSegment>& path, double infinite_ray_length, std::vector<WorldLine>& strokes) {
    for (size_t i = 1; i < path.size(); ++i) {
        const PathSegment& segment = path[i];
        strokes.push_back({{segment.origin, segment.hit ? segment.hit->position
                                                        : segment.origin + infinite_ray_length * segment.direction},
                           LineKind::bounce,
                           true});
        if (!segment.shadow_ray) continue;
        add_shadow_ray({.ray = *segment.shadow_ray, .blocker = segment.blocker}, segment.shadow_ray->origin,
                       infinite_ray_length, false, strokes);
    }
}

std::vector<WorldLine> strokes_for(const KernelTrace& trace, const Bounds& bounds) {
    std::vector<WorldLine> strokes;
    for (const TracedCall& traced : trace.calls) {
        if (!traced.ray) continue;
        const CastRay& ray = *traced.ray;
        const double far = size_of(bounds) + glm::distance(ray.origin, bounds.center());
        const dvec3 end = ray.origin + ray.distance.value_or(std::min(ray.end, far)) * ray.direction;
        if (!std::isfinite(glm::length(end)) || !(ray.end > ray.start)) continue;
        const LineKind kind = traced.call.text != "closest_hit" ? (ray.distance ? LineKind::blocked : LineKind::lit)
                              : strokes.empty()                 ? LineKind::primary
                                                                : LineKind::bounce;
        strokes.push_back({{ray.origin + ray.start * ray.direction, end}, kind, true});
    }
    return strokes;
}

/// The user's kernel that draws the pinned pixel, and how it is launched.
std::optional<std::pair<KernelSettings, LaunchSettings>> kernel_at(const Pin& pin, const Settings& settings) {
    for (const Region& region : Regions(settings, pin.picture, {pin.pixel.y, 1})) {
        if (pin.pixel.x - region.pixels.x >= region.pixels.size.width || !is_users(region.view)) continue;
        return std::pair(KernelSettings{.values = settings.kernel.values, .source = kernel_for(settings, region.view)},
                         settings.launch);
    }
    return std::nullopt;
}

std::vector<WorldLine> strokes_for(const ProbeResult& result, const ViewRequest& request, const Bounds& bounds) {
    if (result.trace) return strokes_for(*result.trace, bounds);
    const Probe& probe = result.found.value();
    const size_t chosen = request.settings.light;
    const double infinite_ray_length = size_of(bounds) + glm::distance(probe.ray.origin, bounds.center());
    std::vector<WorldLine> strokes;
    const std::optional<TraversalReplay>& replay = request.probe.replay;
    if (const ProbedRay* ray = result.stepped_ray(replay, chosen); ray != nullptr && replay) {
        add_traversal(ray->visits, replay->step, strokes);
    }
    if (const auto& finding = result.pin.finding) {
        for (const auto& [from, to] : finding->outline) strokes.push_back({{from, to}, LineKind::fault, true});
    }
    const dvec3 end = probe.hit ? probe.hit->position : probe.ray.origin + infinite_ray_length * probe.ray.direction;
    strokes.push_back({{probe.ray.origin, end}, LineKind::primary, true});
    add_path(result.path, infinite_ray_length, strokes);
    for (size_t i = 0; probe.hit && i < probe.lights.size(); ++i) {
        add_shadow_ray(probe.lights[i], probe.lights[i].ray.origin, infinite_ray_length,
                       probe.lights[i].index == chosen, strokes);
    }
    return strokes;
}

}  // namespace

bool Prober::update(const ViewRequest& request) {
    const Settings& settings = request.settings;
    if (!request.probe.pin) {
        result_ = {};
        return std::exchange(last_query_, {}).has_value();
    }
    const Query query{*request.probe.pin,
                      settings.lighting,
                      settings.fixed_bias,
                      renderer_.device().tree_version(),
                      settings.transport,
                      request.probe.sample,
                      has_many_lamps(settings.lighting) ? settings.light : 0,
                      shows_floor(settings),
                      settings.unit,
                      request.probe.wants_sun_path ? std::optional(settings.study) : std::nullopt,
                      kernel_at(*request.probe.pin, settings)};
    if (query != last_query_) run_query(query);
    const Viewpoint viewpoint{settings.camera, request.picture, settings.light, request.probe.replay};
    if (viewpoint == sketched_) return false;
    sketched_ = viewpoint;
    sketch(request);
    return true;
}

void Prober::run_query(const Query& query) {
    const Pin& pin = query.pin;
    last_query_ = query;
    sketched_.reset();
    result_ = {pin};
    Settings settings{.camera = pin.camera,
                      .lighting = query.lighting,
                      .transport = query.transport,
                      .light = query.light,
                      .fixed_bias = query.fixed_bias,
                      .unit = query.unit};
    if (query.kernel) {
        std::tie(settings.kernel, settings.launch) = *query.kernel;
        // As in the picture, the first sample goes through the centres of the pixel and of the lights.
        result_.trace = probe_kernel(renderer_, settings, pin.picture, pin.pixel, {query.sample, query.sample == 0});
        return;
    }
    result_.found = probe_pixel(renderer_, settings, pin.picture, pin.pixel, LightsListed::that_matter);
    if (traces_paths(settings)) result_.path = probe_path(renderer_, settings, pin.picture, pin.pixel, {query.sample});
    if (!result_.found->hit && query.floor) {
        // Whoever clicks a shadow on the floor wants to know what casts it.
        settings.lighting.ground = ground_under(renderer_.device().bounds(), settings.lighting.zenith);
        result_.found = probe_pixel(renderer_, settings, pin.picture, pin.pixel, LightsListed::that_matter);
    }
    const Probe& probe = *result_.found;
    if (!probe.hit || !query.study || placed_sun(settings) == nullptr) return;
    settings.study = *query.study;
    result_.sun_path = sun_path_at(renderer_.device(), settings, probe.hit->position, probe.geometric_normal);
}

void Prober::sketch(const ViewRequest& request) {
    if (!result_.found && !result_.trace) return;
    const std::vector<WorldLine> strokes = strokes_for(result_, request, renderer_.device().bounds());
    if (strokes.empty()) return;
    const Lighting& lighting = request.settings.lighting;
    const dvec3& eye = request.settings.camera.eye;
    const auto height_of = [&](const dvec3& point) {
        return lighting.ground ? glm::dot(point, glm::normalize(lighting.zenith)) - lighting.ground->height : 0;
    };
    const VisibilityQuery visibility = [&](std::span<const dvec3> points) {
        std::vector<bool> seen = seen_from(renderer_, request.settings.camera, points);
        // The ground plane is not in the BVH, so the visibility rays cannot hit it.
        const double eye_height = height_of(eye);
        for (size_t i = 0; i < points.size() && eye_height > 0; ++i) {
            if (height_of(points[i]) < -2e-3 * eye_height) seen[i] = false;
        }
        return seen;
    };
    const SurfaceHit* hit = result_.found && result_.found->hit ? &*result_.found->hit : nullptr;
    result_.hit_is_visible = hit != nullptr && visibility({&hit->position, 1}).front();
    result_.sketch = project_lines(strokes, {request.settings.camera, request.picture}, visibility);
}

}  // namespace gnomon
