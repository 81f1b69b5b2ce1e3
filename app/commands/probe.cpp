#include "app/commands/commands.h"
#include "app/commands/kernel_output.h"
#include "engine/options/kernel_options.h"
#include "engine/options/session.h"
#include "engine/results/pixel_findings.h"
#include "engine/results/sun.h"
#include "engine/scene/units.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

void row(std::string_view name, std::string_view value) {
    fmt::print("  {:<18}{}\n", name, value);
}

std::string comma_separated(const dvec3& vector, int digits) {
    // Components that are only rounding noise beside the largest one print as 0, or they would take many zeros to
    // write.
    const double noise = glm::length(vector) * std::pow(10, -digits - 1);
    const auto text = [&](double value) { return decimal_text(std::abs(value) < noise ? 0 : value, digits); };
    return fmt::format("{},{},{}", text(vector.x), text(vector.y), text(vector.z));
}

std::string title_of(const SurfaceHit& surface_hit) {
    if (!surface_hit.object) return "the ground plane";
    return fmt::format("\"{}\" (object {}, {})", surface_hit.name, *surface_hit.object,
                       surface_hit.triangle ? fmt::format("triangle {}", *surface_hit.triangle) : "a sphere");
}

void print_hit(const SurfaceHit& surface_hit, Unit unit) {
    if (!surface_hit.material.empty()) row("material", surface_hit.material);
    // Far from the origin, a position needs more digits before those that matter appear.
    row("position",
        comma_separated(surface_hit.position, glm::length(surface_hit.position) > 1e4 * surface_hit.distance ? 12 : 7));
    row("distance", length_text(surface_hit.distance, unit, 6));
}

void print_ray(const ProbedRay& ray) {
    row("ray",
        fmt::format("along {}, through {} boxes of the tree", comma_separated(ray.direction, 4), ray.visits.size()));
}

void print_light(std::string_view title, const ProbedLight& light, Unit unit,
                 const std::optional<SunPlace>& place = {}) {
    fmt::print("\n{}: {}. {}\n", title, light.label, light.explanation);
    if (place) row("time", moment_text(*place));
    for (const Crossing& crossing : light.crossings) {
        row("crosses", fmt::format("{} after {}, which takes {} of it", title_of(crossing.surface),
                                   length_text(crossing.surface.distance, unit, 6),
                                   comma_separated(1.0F - crossing.transmittance, 3)));
    }
    if (light.blocker) {
        row("blocker", title_of(*light.blocker));
        print_hit(*light.blocker, unit);
    }
    row("share seen", fmt::format("{:.0f}%", 100 * light.visible_fraction));
    if (light.verdict == Verdict::lit || light.verdict == Verdict::blocked) {
        row("offset", length_text(light.offset, unit, 3));
        print_ray(light.ray);
    }
    row("exhaustive tracer", light.exhaustive_verdict == light.verdict
                                 ? "agrees"
                                 : fmt::format("DISAGREES: it says {}", name_of(light.exhaustive_verdict)));
}

void print_segment(size_t index, const PathSegment& segment, Unit unit) {
    fmt::print("\nLeg {} of the path {}\n", index + 1,
               segment.hit ? "ends on " + title_of(*segment.hit) : "leaves the scene");
    if (segment.hit) print_hit(*segment.hit, unit);
    row("throughput", comma_separated(segment.throughput, 3));
    if (segment.shadow_ray)
        row("shadow ray", segment.blocker ? "is stopped by " + title_of(*segment.blocker) : "gets through");
    row("light added", comma_separated(segment.light, 3));
}

void print(const Probe& probe, glm::uvec2 pixel, const std::vector<Light>& lights, Unit unit) {
    fmt::print("Pixel {},{} sees {}\n", pixel.x, pixel.y, probe.hit ? title_of(*probe.hit) : "nothing");
    if (probe.hit) {
        print_hit(*probe.hit, unit);
        row("geometric normal", comma_separated(probe.geometric_normal, 4));
        row("shading normal", comma_separated(probe.shading_normal, 4));
        row("side", probe.back_face ? "back" : "front");
        if (probe.doubled_face) row("doubled by", title_of(probe.doubled_face->twin));
    }
    print_ray(probe.ray);
    row("exhaustive tracer", probe.exhaustive_agrees ? "agrees" : "DISAGREES");
    if (!probe.hit) return;
    for (const ProbedLight& light : probe.lights) {
        print_light(
            fmt::format("Light {}{}", light.index, light.name.empty() ? "" : fmt::format(", \"{}\"", light.name)),
            light, unit, lights[light.index].place);
    }
    if (const size_t others = lights.size() - probe.lights.size(); others > 0)
        fmt::print("\n{} other lights could give less here. --light N adds one, and --json has them all.\n", others);
    for (const ProbedLight& sun : probe.panorama_suns) print_light(sun.name, sun, unit);
    fmt::print("\nSky: {}. {}\n", name_of(probe.sky.verdict), probe.sky.explanation);
    row("share seen", fmt::format("{:.0f}%", 100 * probe.sky.visible_fraction));
}

void explain_pixel(RenderSession& session, const Options& options, const Settings& settings) {
    const PixelFindings found = examine_pixel(session.renderer(), options, settings,
                                              options.json ? LightsListed::all : LightsListed::that_matter);
    if (options.json) return print_json(json_of(found, options, settings));
    const Unit unit = unit_of(session.scene(), settings);
    print(found.probe, options.pixel, settings.lighting.lights, unit);
    if (found.sun_path) print_sun_path(*found.sun_path);
    for (size_t i = 0; i < found.path.size(); ++i) print_segment(i, found.path[i], unit);
}

void explain_work_item(Renderer& renderer, const Options& options, const Settings& settings) {
    print_compiler_warnings(renderer, options, settings);
    const KernelTrace trace = examine_work_item(renderer, options, settings);
    options.json ? print_json(json_of(trace, options, settings)) : print_work_item(trace);
}

}  // namespace

void run_probe(const Options& options) {
    require_pixel_within(options);
    const DevicePreload preload = preload_device(options);
    const Scene scene = open_scene(options);
    Settings settings = settings_from(options, scene);
    warn_of_unused_with_kernel(options, settings, warn);
    with_session(options, scene, settings, [&](RenderSession& session) {
        fit_launches(session.renderer(), options, settings);
        if (shows_user_kernel(settings)) return explain_work_item(session.renderer(), options, settings);
        explain_pixel(session, options, settings);
    });
}

}  // namespace gnomon
