#include "engine/render/inspect/probe.h"

#include <numeric>

#include "engine/bvh/traversal_log.h"
#include "engine/render/audit/overlaps.h"
#include "engine/render/audit/slits.h"
#include "engine/render/device/frame_setup.h"
#include "engine/render/inspect/probe_explanations.h"
#include "engine/scene/light_kinds.h"
#include "engine/study/triangles.h"

namespace gnomon {
namespace {

constexpr uint32_t log_capacity = 4096;
constexpr uint32_t visibility_samples = 256;
constexpr uint32_t sky_columns = 4;
constexpr uint32_t crossing_capacity = 64;
constexpr size_t max_listed = 16;
static_assert(max_listed <= max_exact_lamps);

const LaunchSettings exhaustive{.traversal = Traversal::exhaustive};

/// What the device finds for one pixel. Ray 0 is the primary ray. It is followed by a row of shadow rays for each
/// sample, with a column for each light and `sky_columns` for the sky.
struct Findings {
    size_t columns;
    std::vector<shared::RayRecord> rays;
    std::vector<shared::ProbeRecord> records;  ///< one for each ray but the primary
    shared::Hit seen;
    std::vector<shared::Hit> blockers;
    // These cover only the primary ray and the first row.
    std::vector<int32_t> logs;
    std::vector<shared::CrossingRecord> crossings;

    /// The transmittance along the shadow ray of that record.
    double transmittance_at(size_t record) const {
        const shared::Hit& blocker = blockers[1 + record];
        return records[record].verdict == VERDICT_LIT && blocker.primitive < 0 ? blocker.u : 0;
    }
};

Findings find(RenderDevice& render_device, std::span<const shared::Light> list, shared::Frame frame) {
    const Context& context = render_device.compute().context;
    const Buffer<shared::Light> lights(context, list, "the probe's lights");
    frame.light_count = static_cast<uint32_t>(list.size());
    const Size grid{frame.light_count + frame.sky_rays, 1 + visibility_samples};
    const auto count = static_cast<uint32_t>(1 + grid.area());
    const uint32_t followed = 1 + frame.light_count;
    const Buffer<shared::RayRecord> rays(context, count, "the probe's rays");
    const Buffer<shared::ProbeRecord> records(context, grid.area(), "the probe's findings");
    const Buffer<shared::Hit> hits(context, followed, "the probe's hits");
    const Buffer<shared::Hit> blockers(context, count, "the probe's hits");
    const Buffer<int32_t> logs(context, size_t{followed} * (log_capacity + 1), "the probe's traversal logs");
    const Buffer<shared::CrossingRecord> crossings(context, size_t{followed} * crossing_capacity,
                                                   "the probe's traversal logs");
    const auto follow = [&](uint32_t some) {
        render_device.launch(render_device.prepare(pass::log_traversal, {}, {some, 1}), rays, hits, log_capacity, logs);
    };
    render_device.launcher().run([&] {
        render_device.launch(render_device.prepare(pass::list_primary_rays, {}, {1, 1}), frame, rays);
        follow(1);
        render_device.launch(render_device.prepare(pass::list_probe_rays, {}, grid), frame, lights,
                             Buffer<shared::LightNode>(), hits, rays, records);
        follow(followed);
        render_device.launch(render_device.prepare(pass::trace_blockers, {}, {count, 1}), rays, blockers, followed,
                             crossing_capacity, crossings);
    });
    return {grid.width,
            rays.read(count),
            records.read(records.size()),
            render_device.read_hits(hits, 1).front(),
            render_device.read_hits(blockers, count),
            logs.read(logs.size()),
            crossings.read(crossings.size())};
}

/// The indices of the lights with the highest unshadowed irradiance at the pixel's surface, brightest first, followed
/// by the chosen light if it is not among them.
std::vector<size_t> lights_by_importance(RenderDevice& render_device, const Settings& settings,
                                         const shared::Frame& frame, const DeviceLighting& lighting) {
    const Context& context = render_device.compute().context;
    const uint32_t count = frame.light_count;
    const Buffer<shared::RayRecord> rays(context, 1 + count, "the probe's rays");
    const Buffer<shared::ProbeRecord> records(context, count, "the probe's findings");
    const Buffer<shared::Hit> hits(context, 1, "the probe's hits");
    const Buffer<int32_t> log(context, 1, "the probe's traversal logs");
    render_device.launcher().run([&] {
        render_device.launch(render_device.prepare(pass::list_primary_rays, {}, {1, 1}), frame, rays);
        render_device.launch(render_device.prepare(pass::log_traversal, {}, {1, 1}), rays, hits, 0U, log);
        render_device.launch(render_device.prepare(pass::list_probe_rays, {}, {count, 1}), frame, lighting.arguments(),
                             hits, rays, records);
    });
    const std::vector<shared::ProbeRecord> found = records.read(count);
    std::vector<size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](size_t a, size_t b) { return found[a].irradiance > found[b].irradiance; });
    order.resize(max_listed);
    if (settings.light < count && std::count(order.begin(), order.end(), settings.light) == 0)
        order.push_back(settings.light);
    return order;
}

shared::RayRecord record_of(const Sightline& line, const Scene& scene) {
    return {vec4(line.origin - scene.geometry->origin, line.start), vec4(line.direction, line.end)};
}

shared::Hit ground_at(double distance) {
    return {static_cast<float>(distance), 0, 0, GROUND, NO_INSTANCE};
}

SurfaceHit describe(const RenderDevice& render_device, const shared::Hit& hit, const dvec3& position) {
    SurfaceHit surface_hit{.name = "ground plane", .position = position, .distance = hit.t};
    if (hit.primitive == GROUND) return surface_hit;
    const Scene& scene = render_device.scene();
    const std::optional<uint32_t> instance = stored_instance(*scene.geometry, hit.instance);
    const Part part = part_of(scene, hit.primitive, instance);
    surface_hit.object = part.object;
    surface_hit.name = scene.objects[part.object].name;
    surface_hit.material = scene.materials[part.material].name;
    if (part.triangle_count == 0) return surface_hit;
    surface_hit.triangle = number_in_file(*scene.geometry, hit.primitive, instance);
    surface_hit.corners = corners_of(scene, render_device.device_scene().pose(), hit.primitive, instance);
    return surface_hit;
}

/// Infinite if the ray does not hit the ground plane from above.
double distance_to_ground(const Lighting& lighting, const dvec3& origin, const dvec3& direction) {
    const dvec3 up = glm::normalize(lighting.zenith);
    const double fall = -glm::dot(direction, up);
    const double height = lighting.ground ? glm::dot(origin, up) - lighting.ground->height : 0;
    return fall > 0 && height > 0 ? height / fall : HUGE_VAL;
}

ProbedRay follow_ray(RenderDevice& render_device, const Findings& findings, size_t index) {
    const dvec3& origin = render_device.scene().geometry->origin;
    const shared::RayRecord& record = findings.rays[index];
    ProbedRay ray{dvec3(record.origin) + origin, dvec3(record.direction), HUGE_VAL};
    const int32_t* visits = &findings.logs[index * (log_capacity + 1)];
    for (const LoggedVisit& step :
         read_traversal_log(render_device.tree(), render_device.device_scene().primitives().instances,
                            {visits + 1, static_cast<size_t>(*visits)})) {
        if (!step.box.empty())
            ray.visits.push_back(
                {{dvec3(step.box.min) + origin, dvec3(step.box.max) + origin}, step.depth, step.is_leaf});
    }
    return ray;
}

ProbedLight probe_light(RenderDevice& render_device, const Findings& findings, size_t index, const Light& light) {
    const shared::ProbeRecord& record = findings.records[index];
    const auto verdict = [&](const shared::Hit& hit) {
        return hit.primitive >= 0 ? Verdict::blocked : static_cast<Verdict>(record.verdict);
    };
    const shared::Hit& blocker = findings.blockers[1 + index];
    ProbedLight probed{.name = light.name,
                       .verdict = verdict(blocker),
                       .ray = follow_ray(render_device, findings, 1 + index),
                       .offset = glm::length(dvec3(record.offset)),
                       .irradiance = record.irradiance};
    probed.label = probed.verdict == Verdict::outside_cone ? info_of(light.kind).unlit_label : name_of(probed.verdict);
    probed.ray.length = record.offset.w;
    const auto hit_at = [&](const shared::Hit& hit) {
        return describe(render_device, hit, probed.ray.origin + double{hit.t} * probed.ray.direction);
    };
    shared::RayRecord rest = findings.rays[1 + index];
    for (const shared::CrossingRecord& each :
         std::span(findings.crossings).subspan((1 + index) * crossing_capacity, crossing_capacity)) {
        if (each.hit.primitive < 0) break;
        probed.crossings.push_back({hit_at(each.hit), each.transmittance});
        rest.origin.w = each.transmittance.w;
    }
    if (probed.verdict == Verdict::blocked)
        probed.blocker = hit_at(blocker.primitive >= 0 ? blocker : ground_at(rest.direction.w));
    probed.exhaustive_verdict = verdict(render_device.trace({&rest, 1}, RayQuery::any_blocker, exhaustive).front());
    for (size_t sample = 1; sample <= visibility_samples; ++sample)
        probed.visible_fraction += findings.transmittance_at(sample * findings.columns + index) / visibility_samples;
    return probed;
}

ProbedSky probe_sky(const RenderDevice& render_device, const Findings& findings) {
    const Scene& scene = render_device.scene();
    constexpr double weight = 1.0 / (visibility_samples * sky_columns);
    ProbedSky sky{.visible_fraction = 0, .unoccluded_fraction = 0};
    std::map<uint32_t, size_t> rays_stopped;
    size_t max_stopped = 0;
    for (size_t at = findings.columns; at < findings.records.size(); ++at) {
        if (at % findings.columns < findings.columns - sky_columns || findings.records[at].verdict != VERDICT_LIT)
            continue;
        sky.unoccluded_fraction += weight;
        sky.visible_fraction += weight * findings.transmittance_at(at);
        const shared::Hit& hit = findings.blockers[1 + at];
        if (hit.primitive < 0 ||
            ++rays_stopped[part_of(scene, hit.primitive, stored_instance(*scene.geometry, hit.instance)).object] <=
                max_stopped)
            continue;
        ++max_stopped;
        const shared::RayRecord& ray = findings.rays[1 + at];
        sky.blocker = describe(render_device, hit, dvec3(ray.origin + hit.t * ray.direction) + scene.geometry->origin);
    }
    if (sky.visible_fraction < sky.unoccluded_fraction)
        sky.verdict = sky.visible_fraction > 0 ? SkyVerdict::partly_blocked : SkyVerdict::blocked;
    if (sky.unoccluded_fraction == 0) sky.verdict = SkyVerdict::faces_away;
    return sky;
}

SurfaceHit describe(const RenderDevice& render_device, const PlacedPrimitive& placed, const dvec3& position,
                    const dvec3& from) {
    const auto distance = static_cast<float>(glm::distance(from, position));
    return describe(render_device, {distance, 0, 0, placed.primitive, placed.instance}, position);
}

std::optional<DoubledFace> find_doubled_face(const RenderDevice& render_device, const Caster& caster,
                                             const Probe& probe, const shared::Hit& seen) {
    if (!probe.hit || !probe.hit->corners || !probe.hit->object) return std::nullopt;
    const SurfaceHit& hit = *probe.hit;
    const Scene& scene = caster.scene();
    const SamplePoint point{
        hit.position,
        probe.back_face ? -probe.geometric_normal : probe.geometric_normal,
        caster.rounding_of(*hit.corners),
        {seen.primitive, stored_instance(*scene.geometry, seen.instance) ? seen.instance : NO_INSTANCE}};
    const double reach =
        std::min(1e-3 * bounds_of(scene.objects[*hit.object]).diagonal(), 0.1 * longest_edge(*hit.corners));
    std::optional<DoubledFace> found;
    const auto take = [&](size_t, const Overlap& overlap) {
        if (!overlap.twin.is_hit()) return;
        found = {describe(render_device, overlap.twin.placed, hit.position + overlap.offset * point.normal,
                          probe.ray.origin),
                 std::abs(overlap.offset)};
    };
    find_overlaps(
        caster, 1,
        [&](size_t) {
            return OverlapQuery{point, reach};
        },
        take);
    return found;
}

void find_gaps(const RenderDevice& render_device, const Caster& caster, Probe& probe) {
    std::vector<ProbedLight*> lit;
    std::vector<RaySegment> segments;
    for (std::vector<ProbedLight>* lights : {&probe.lights, &probe.panorama_suns}) {
        for (ProbedLight& light : *lights) {
            if (!probe.hit || light.verdict != Verdict::lit) continue;
            lit.push_back(&light);
            segments.push_back({light.ray.origin, light.ray.direction, light.ray.length});
        }
    }
    const std::vector<std::optional<Slit>> slits = slits_along(caster, segments, render_device.bounds().diagonal());
    for (size_t index = 0; index < slits.size(); ++index) {
        const std::optional<Slit>& slit = slits[index];
        if (!slit) continue;
        const SamplePoint& lip = slit->lip.point;
        const dvec3& from = segments[index].origin;
        lit[index]->gap = {{describe(render_device, lip.placed, lip.position, from),
                            describe(render_device, slit->opposite.placed, slit->foot, from)},
                           slit->width};
    }
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    constexpr std::array<std::string_view, 4> names{"lit", "blocked", "faces-away", "outside-cone"};
    return names.at(static_cast<size_t>(verdict));
}

std::string_view name_of(SkyVerdict verdict) {
    constexpr std::array<std::string_view, 4> names{"open", "partly-blocked", "blocked", "faces-away"};
    return names.at(static_cast<size_t>(verdict));
}

const ProbedLight* Probe::light(size_t index) const {
    const auto found =
        std::find_if(lights.begin(), lights.end(), [&](const ProbedLight& each) { return each.index == index; });
    return found == lights.end() ? nullptr : &*found;
}

Probe probe_pixel(Renderer& renderer, const Settings& settings, Size picture, glm::uvec2 pixel, LightsListed listed) {
    if (pixel.x >= picture.width || pixel.y >= picture.height) {
        fail("pixel {},{} lies outside the {}x{} picture", pixel.x, pixel.y, picture.width, picture.height);
    }
    RenderDevice& render_device = renderer.device();
    const Scene& scene = render_device.scene();
    shared::Frame frame = frame_for(settings, View::shaded, scene.geometry->origin, render_device.bounds(), picture);
    const DeviceLighting& lighting = renderer.lighting(settings);
    frame.corner = pixel;
    const std::vector<Light>& lights = settings.lighting.lights;
    const std::vector<Light>& suns = lighting.panorama_suns();
    std::vector<size_t> indices(lights.size());
    std::iota(indices.begin(), indices.end(), 0);
    if (listed == LightsListed::that_matter && has_many_lamps(settings.lighting))
        indices = lights_by_importance(render_device, settings, frame, lighting);
    std::vector<shared::Light> list;
    for (const size_t index : indices)
        list.push_back(device_light(lights[index], settings.lighting.zenith, scene.geometry->origin));
    for (const Light& sun : suns) list.push_back(device_light(sun, settings.lighting.zenith, scene.geometry->origin));
    frame.sky_rays = sky_columns;
    const Findings findings = find(render_device, list, frame);

    const shared::ProbeRecord& surface = findings.records.front();
    const shared::Hit confirmed =
        render_device.trace({&findings.rays.front(), 1}, RayQuery::nearest, exhaustive).front();
    Probe probe{.ray = follow_ray(render_device, findings, 0),
                .exhaustive_agrees = confirmed.primitive == findings.seen.primitive &&
                                     confirmed.instance == findings.seen.instance && confirmed.t == findings.seen.t,
                .geometric_normal = dvec3(surface.normal),
                .shading_normal = dvec3(surface.shading),
                .back_face = surface.normal.w != 0};
    if (const auto primitive = std::bit_cast<int>(surface.shading.w); primitive >= 0) {
        probe.hit = describe(render_device, {surface.position.w, 0, 0, primitive, surface.instance},
                             dvec3(surface.position) + scene.geometry->origin);
    }

    const auto add = [&](const Light& light, size_t index, std::vector<ProbedLight>& to) {
        ProbedLight probed =
            probe_light(render_device, findings, probe.lights.size() + probe.panorama_suns.size(), light);
        probed.index = index;
        to.push_back(std::move(probed));
    };
    for (const size_t index : indices) add(lights[index], index, probe.lights);
    for (size_t index = 0; index < suns.size(); ++index) add(suns[index], index, probe.panorama_suns);

    const Unit unit = unit_of(scene, settings);
    const Caster caster(scene, tracer_on(render_device));
    probe.doubled_face = find_doubled_face(render_device, caster, probe, findings.seen);
    if (probe.doubled_face) probe.doubled_face->explanation = explain(probe, *probe.doubled_face, unit);
    find_gaps(render_device, caster, probe);
    for (ProbedLight& probed : probe.lights)
        probed.explanation = explain(probe, probed, lights[probed.index], settings.fixed_bias.has_value(), unit);
    for (ProbedLight& probed : probe.panorama_suns)
        probed.explanation = explain(probe, probed, suns[probed.index], settings.fixed_bias.has_value(), unit);
    if (probe.hit) probe.sky = probe_sky(render_device, findings);
    probe.sky.explanation = explain(probe.sky, settings);
    return probe;
}

std::vector<PathSegment> probe_path(Renderer& renderer, const Settings& settings, Size picture, glm::uvec2 pixel,
                                    Sample sample) {
    const Scene& scene = renderer.device().scene();
    const auto start_of = [&](const shared::RayRecord& ray) { return dvec3(ray.origin) + scene.geometry->origin; };
    const auto hit_by = [&](const shared::RayRecord& ray, const shared::Hit& hit) -> std::optional<SurfaceHit> {
        if (hit.primitive < 0) return std::nullopt;
        return describe(renderer.device(), hit, start_of(ray) + double{hit.t} * dvec3(ray.direction));
    };
    std::vector<PathSegment> segments;
    vec3 so_far(0);
    for (const PathRecord& record : renderer.record_path(settings, picture, pixel, sample)) {
        PathSegment segment{start_of(record.ray), dvec3(record.ray.direction)};
        const double to_ground = distance_to_ground(settings.lighting, segment.origin, segment.direction);
        const bool is_on_ground =
            to_ground > record.ray.origin.w && to_ground < std::min(record.hit.t, record.ray.direction.w);
        segment.hit = hit_by(record.ray, is_on_ground ? ground_at(to_ground) : record.hit);
        segment.throughput = record.throughput;
        if (const auto& ray = record.shadow_ray) {
            segment.shadow_ray = {start_of(*ray), dvec3(ray->direction), ray->direction.w};
            segment.blocker = hit_by(*ray, record.blocker);
        }
        segment.light = record.radiance - so_far;
        so_far = record.radiance;
        segments.push_back(std::move(segment));
    }
    return segments;
}

std::vector<bool> seen_from(Renderer& renderer, const Camera& camera, std::span<const dvec3> points) {
    constexpr double just_short = 0.998;
    std::vector<shared::RayRecord> rays;
    rays.reserve(points.size());
    for (const dvec3& point : points) {
        Sightline line = sightline_to(camera, point);
        line.end = std::min(line.end, just_short * glm::distance(line.origin, point));
        rays.push_back(record_of(line, renderer.device().scene()));
    }
    std::vector<bool> seen;
    seen.reserve(points.size());
    for (const shared::Hit& hit : renderer.device().trace(rays, RayQuery::nearest)) seen.push_back(hit.primitive < 0);
    return seen;
}

std::optional<SurfaceHit> object_at(Renderer& renderer, const Camera& camera, Size picture, const dvec2& point) {
    const Sightline line = sightline_through(camera, picture, point);
    const shared::RayRecord ray = record_of(line, renderer.device().scene());
    const shared::Hit hit = renderer.device().trace({&ray, 1}, RayQuery::nearest).front();
    if (hit.primitive < 0) return std::nullopt;
    return describe(renderer.device(), hit, line.origin + line.direction * double{hit.t});
}

}  // namespace gnomon
