#include "engine/render/probe.h"

#include "engine/bvh/trail.h"
#include "engine/render/frame_setup.h"
#include "engine/scene/light_kinds.h"

namespace gnomon {
namespace {

constexpr uint32_t trail_room = 4096;
constexpr uint32_t share_samples = 256;

/// What the device finds for one pixel. Ray 0 is the primary one, and then comes a row of rays for each sample.
struct Findings {
    std::vector<shared::RayRecord> rays;
    std::vector<shared::ProbeRecord> records;
    std::vector<shared::Hit> hits;  ///< the nearest, of the primary ray and the first row
    std::vector<int32_t> trails;
};

Findings find(Renderer& renderer, const Settings& settings, const shared::Frame& frame) {
    SceneTracer& tracer = renderer.tracer();
    const Context& context = tracer.compute().context;
    const Size grid{std::max(frame.light_count, 1U), 1 + share_samples};
    const uint32_t followed = 1 + grid.width;
    const Buffer<shared::RayRecord> rays(context, 1 + grid.area(), "the probe's rays");
    const Buffer<shared::ProbeRecord> records(context, grid.area(), "the probe's findings");
    const Buffer<shared::Hit> hits(context, followed, "the probe's hits");
    const Buffer<int32_t> trails(context, size_t{followed} * (trail_room + 1), "the probe's trails");
    const Buffer<shared::Light>& lights = renderer.lights(settings);
    const auto follow = [&](uint32_t count) {
        tracer.launch<pass::trails.kind>(tracer.prepare(pass::trails, {}, {count, 1}), rays, hits, trail_room, trails);
    };
    tracer.launcher().run([&] {
        tracer.launch<pass::primary_list.kind>(tracer.prepare(pass::primary_list, {}, {1, 1}), frame, rays);
        follow(1);
        tracer.launch<pass::probe_list.kind>(tracer.prepare(pass::probe_list, {}, grid), frame, lights, hits, rays,
                                             records);
        follow(followed);
    });
    return {rays.read(rays.size()), records.read(records.size()), hits.read(followed), trails.read(trails.size())};
}

Met describe(const Scene& scene, int primitive, const dvec3& position, double distance) {
    Met met{.name = "ground plane", .position = position, .distance = distance};
    if (primitive == GROUND) return met;
    const Part part = part_of(scene, primitive);
    const Object& object = scene.objects[part.object];
    met.object = part.object;
    met.name = object.name;
    met.material = scene.materials[part.material].name;
    if (part.triangle_count == 0) return met;
    const Geometry& geometry = *scene.geometry;
    met.triangle = number_in_file(geometry, primitive);
    const auto corner = [&](int i) {
        return dvec3(geometry.positions[geometry.triangles[primitive][i]]) + geometry.origin + object.offset;
    };
    met.corners = {corner(0), corner(1), corner(2)};
    return met;
}

/// Infinite if the ray does not come down on it.
double distance_to_ground(const Lighting& lighting, const dvec3& origin, const dvec3& direction) {
    const dvec3 up = glm::normalize(lighting.zenith);
    const double fall = -glm::dot(direction, up);
    const double height = lighting.ground ? glm::dot(origin, up) - lighting.ground->height : 0;
    return fall > 0 && height > 0 ? height / fall : HUGE_VAL;
}

ProbedRay follow_ray(SceneTracer& tracer, const Findings& findings, size_t index) {
    const dvec3& origin = tracer.scene().geometry->origin;
    const shared::RayRecord& record = findings.rays[index];
    ProbedRay ray{dvec3(record.origin) + origin, dvec3(record.direction), HUGE_VAL};
    const int32_t* trail = &findings.trails[index * (trail_room + 1)];
    for (const TrailStep& step : follow_trail(tracer.tree(), {trail + 1, static_cast<size_t>(*trail)})) {
        if (!step.box.empty())
            ray.visits.push_back(
                {{dvec3(step.box.min) + origin, dvec3(step.box.max) + origin}, step.depth, step.is_leaf});
    }
    return ray;
}

std::string explain_blocker(const Probe& probe, const Met& hit, const Met& blocker, bool has_bias) {
    if (!blocker.object) return "The light is under the ground plane.";
    const double rise = std::abs(glm::dot(blocker.position - hit.position, probe.geometric_normal));
    const bool is_flush = rise < 1e-4 * hit.distance;
    if (is_flush && has_bias && blocker.object == hit.object)
        return "The surface shadows itself, as the fixed bias is too small.";
    if (is_flush) {
        return fmt::format("\"{}\" lies only {:.3g} above this surface, so one of the two is probably a doubled face.",
                           blocker.name, rise);
    }
    if (blocker.object == hit.object)
        return fmt::format("Another part of the same object is in the way, {:.4g} from here.", blocker.distance);
    return fmt::format("\"{}\" is in the way, {:.4g} from here.", blocker.name, blocker.distance);
}

std::string explain(const Probe& probe, const ProbedLight& probed, const Light& light, bool has_bias) {
    if (!probe.hit) return "Nothing is hit here.";
    if (probed.blocker) return explain_blocker(probe, *probe.hit, *probed.blocker, has_bias);
    if (probed.verdict == Verdict::lit) {
        return probed.visible_share < 1 ? "The light's middle is seen, but not all of it." : "Nothing is in the way.";
    }
    if (probed.verdict == Verdict::outside_cone) return std::string(info_of(light.kind).why_unlit);
    if (glm::dot(probe.geometric_normal, probed.ray.direction) > 0) {
        return "The triangle faces the light, but the normals that the file gives it point away.";
    }
    return "The light is on the other side of this surface.";
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    constexpr std::array<std::string_view, 4> names{"lit", "blocked", "faces-away", "outside-cone"};
    return names.at(static_cast<size_t>(verdict));
}

Probe probe_pixel(Renderer& renderer, const Settings& settings, Size picture, glm::uvec2 pixel) {
    if (pixel.x >= picture.width || pixel.y >= picture.height) {
        fail("pixel {},{} lies outside the {}x{} picture", pixel.x, pixel.y, picture.width, picture.height);
    }
    SceneTracer& tracer = renderer.tracer();
    const Scene& scene = tracer.scene();
    shared::Frame frame = frame_for(settings, View::shaded, scene.geometry->origin, tracer.bounds(), picture);
    frame.corner = pixel;
    const Findings findings = find(renderer, settings, frame);
    const std::span rays(findings.rays);
    const size_t count = frame.light_count;
    const LaunchSettings exhaustive{.traversal = Traversal::exhaustive};

    const shared::ProbeRecord& surface = findings.records.front();
    const shared::Hit confirmed = tracer.trace(rays.first(1), Seek::nearest, exhaustive).front();
    Probe probe{
        .ray = follow_ray(tracer, findings, 0),
        .exhaustive_agrees = confirmed.primitive == findings.hits[0].primitive && confirmed.t == findings.hits[0].t,
        .geometric_normal = dvec3(surface.normal),
        .shading_normal = dvec3(surface.shading),
        .back_face = surface.normal.w != 0};
    if (const auto primitive = std::bit_cast<int>(surface.shading.w); primitive >= 0) {
        probe.hit = describe(scene, primitive, dvec3(surface.position) + scene.geometry->origin, surface.position.w);
    }

    const std::vector<shared::Hit> checks = tracer.trace(rays.subspan(1, count), Seek::any_blocker, exhaustive);
    const std::vector<shared::Hit> samples =
        tracer.trace(rays.subspan(1 + count, count * share_samples), Seek::any_blocker);
    for (size_t i = 0; i < count; ++i) {
        const shared::ProbeRecord& record = findings.records[i];
        const shared::Hit& nearest = findings.hits[1 + i];
        const auto verdict = [&](const shared::Hit& hit) {
            return hit.primitive >= 0 ? Verdict::blocked : static_cast<Verdict>(record.verdict);
        };
        ProbedLight light{.name = settings.lighting.lights[i].name,
                          .verdict = verdict(nearest),
                          .exhaustive_verdict = verdict(checks[i]),
                          .ray = follow_ray(tracer, findings, 1 + i),
                          .offset = glm::length(dvec3(record.offset))};
        light.ray.length = record.offset.w;
        if (light.verdict == Verdict::blocked) {
            const double distance = nearest.primitive >= 0 ? nearest.t : rays[1 + i].direction.w;
            light.blocker = describe(scene, nearest.primitive >= 0 ? nearest.primitive : GROUND,
                                     light.ray.origin + distance * light.ray.direction, distance);
        }
        for (size_t at = i; at < samples.size(); at += count) {
            const bool seen = findings.records[count + at].verdict == VERDICT_LIT && samples[at].primitive < 0;
            light.visible_share += seen ? 1.0 / share_samples : 0;
        }
        light.explanation = explain(probe, light, settings.lighting.lights[i], settings.fixed_bias.has_value());
        probe.lights.push_back(std::move(light));
    }
    return probe;
}

std::vector<PathLeg> probe_path(Renderer& renderer, const Settings& settings, Size picture, glm::uvec2 pixel,
                                Sample sample) {
    const Scene& scene = renderer.tracer().scene();
    const auto start_of = [&](const shared::RayRecord& ray) { return dvec3(ray.origin) + scene.geometry->origin; };
    const auto met_by = [&](const shared::RayRecord& ray, int primitive, double t) {
        return primitive < 0 ? std::nullopt
                             : std::optional(describe(scene, primitive, start_of(ray) + t * dvec3(ray.direction), t));
    };
    std::vector<PathLeg> legs;
    vec3 so_far(0);
    for (const PathRecord& record : renderer.follow_path(settings, picture, pixel, sample)) {
        PathLeg leg{start_of(record.ray), dvec3(record.ray.direction)};
        const double to_ground = distance_to_ground(settings.lighting, leg.origin, leg.direction);
        leg.hit = to_ground < record.hit.t ? met_by(record.ray, GROUND, to_ground)
                                           : met_by(record.ray, record.hit.primitive, record.hit.t);
        leg.throughput = record.throughput;
        if (const auto& ray = record.shadow_ray) {
            leg.shadow_ray = {start_of(*ray), dvec3(ray->direction), ray->direction.w};
            leg.blocker = met_by(*ray, record.blocker.primitive, record.blocker.t);
        }
        leg.light = record.gathered - so_far;
        so_far = record.gathered;
        legs.push_back(std::move(leg));
    }
    return legs;
}

std::vector<bool> seen_from(Renderer& renderer, const dvec3& eye, std::span<const dvec3> points) {
    constexpr float just_short = 0.998F;
    std::vector<shared::RayRecord> rays;
    rays.reserve(points.size());
    const vec4 start(eye - renderer.tracer().scene().geometry->origin, 0);
    for (const dvec3& point : points) rays.push_back({start, vec4(point - eye, just_short)});
    std::vector<bool> seen;
    seen.reserve(points.size());
    for (const shared::Hit& hit : renderer.tracer().trace(rays, Seek::nearest)) seen.push_back(hit.primitive < 0);
    return seen;
}

std::optional<Met> object_at(Renderer& renderer, const Camera& camera, Size picture, const dvec2& point) {
    const Scene& scene = renderer.tracer().scene();
    const dvec3 direction = direction_through(camera, picture, point);
    const shared::RayRecord ray{vec4(camera.eye - scene.geometry->origin, 0), vec4(direction, HUGE_VALF)};
    const shared::Hit hit = renderer.tracer().trace({&ray, 1}, Seek::nearest).front();
    if (hit.primitive < 0) return std::nullopt;
    return describe(scene, hit.primitive, camera.eye + direction * double{hit.t}, hit.t);
}

}  // namespace gnomon
