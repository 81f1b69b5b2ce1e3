#include "engine/results/pixel_findings.h"

#include "engine/options/study_options.h"
#include "engine/results/sun.h"

namespace gnomon {
namespace {

Json describe(const std::optional<SurfaceHit>& surface_hit) {
    if (!surface_hit) return {};
    const auto same = [](const dvec3& corner) { return corner; };
    return Json::object({{"name", surface_hit->name},
                         {"object", surface_hit->object},
                         {"triangle", surface_hit->triangle},
                         {"material", surface_hit->material},
                         {"position", surface_hit->position},
                         {"distance", surface_hit->distance},
                         {"corners", surface_hit->corners ? json_list(*surface_hit->corners, same) : Json()}});
}

Json describe(const ProbedRay& ray) {
    const auto visit = [](const Visit& each) {
        return Json::object(
            {{"box", std::vector{each.box.min, each.box.max}}, {"depth", each.depth}, {"leaf", each.is_leaf}});
    };
    return Json::object({{"origin", ray.origin},
                         {"direction", ray.direction},
                         {"length", ray.length},
                         {"visits", json_list(ray.visits, visit)}});
}

Json describe_crossing(const Crossing& crossing) {
    return Json::object({{"surface", describe(crossing.surface)}, {"transmittance", dvec3(crossing.transmittance)}});
}

Json describe(const ProbedSky& sky) {
    return Json::object({{"verdict", name_of(sky.verdict)},
                         {"explanation", sky.explanation},
                         {"visible_share", sky.visible_fraction},
                         {"blocker", describe(sky.blocker)}});
}

Json describe(const std::optional<Gap>& gap) {
    if (!gap) return {};
    return Json::object(
        {{"width", gap->width}, {"sides", Json::array({describe(gap->sides[0]), describe(gap->sides[1])})}});
}

Json describe(const std::optional<DoubledFace>& doubled) {
    if (!doubled) return {};
    return Json::object(
        {{"twin", describe(doubled->twin)}, {"offset", doubled->offset}, {"explanation", doubled->explanation}});
}

Json describe_light(const ProbedLight& light) {
    return Json::object({{"name", light.name},
                         {"verdict", name_of(light.verdict)},
                         {"exhaustive_verdict", name_of(light.exhaustive_verdict)},
                         {"explanation", light.explanation},
                         {"blocker", describe(light.blocker)},
                         {"crossings", json_list(light.crossings, describe_crossing)},
                         {"gap", describe(light.gap)},
                         {"offset", light.offset},
                         {"visible_share", light.visible_fraction},
                         {"irradiance", light.irradiance},
                         {"ray", describe(light.ray)}});
}

Json describe_segment(const PathSegment& segment) {
    const auto shadow_ray = [&](const ProbedRay& ray) {
        return Json::object({{"origin", ray.origin},
                             {"direction", ray.direction},
                             {"length", ray.length},
                             {"blocker", describe(segment.blocker)}});
    };
    return Json::object({{"origin", segment.origin},
                         {"direction", segment.direction},
                         {"hit", describe(segment.hit)},
                         {"throughput", dvec3(segment.throughput)},
                         {"shadow_ray", segment.shadow_ray ? shadow_ray(*segment.shadow_ray) : Json()},
                         {"light", dvec3(segment.light)}});
}

}  // namespace

void require_pixel_within(const Options& options) {
    const Size size = options.picture();
    const glm::uvec2 pixel = options.pixel;
    if (pixel.x < size.width && pixel.y < size.height) return;
    throw UsageError(fmt::format("--pixel: {},{} lies outside the {}x{} picture, whose pixels count from 0; see --size",
                                 pixel.x, pixel.y, size.width, size.height));
}

PixelFindings examine_pixel(Renderer& renderer, const Options& options, const Settings& settings, LightsListed listed) {
    if (placed_sun(settings) != nullptr) require_upright(options, renderer.device().scene());
    PixelFindings found{probe_pixel(renderer, settings, options.picture(), options.pixel, listed)};
    if (settings.transport.mode == Mode::path)
        found.path = probe_path(renderer, settings, options.picture(), options.pixel,
                                {options.sample.value_or(0), !options.sample});
    if (found.probe.hit && placed_sun(settings) != nullptr)
        found.sun_path =
            sun_path_at(renderer.device(), settings, found.probe.hit->position, found.probe.geometric_normal);
    return found;
}

Json json_of(const PixelFindings& found, const Options& options, const Settings& settings) {
    const auto& [probe, path, sun_path] = found;
    return Json::object({{"pixel", std::vector{options.pixel.x, options.pixel.y}},
                         {"size", options.picture()},
                         {"hit", describe(probe.hit)},
                         {"geometric_normal", probe.hit ? Json(probe.geometric_normal) : Json()},
                         {"shading_normal", probe.hit ? Json(probe.shading_normal) : Json()},
                         {"back_face", probe.back_face},
                         {"doubled_face", describe(probe.doubled_face)},
                         {"exhaustive_agrees", probe.exhaustive_agrees},
                         {"lights", json_list(probe.lights, describe_light)},
                         {"panorama_suns", json_list(probe.panorama_suns, describe_light)},
                         {"sky", describe(probe.sky)},
                         {"place", place_as_json(placed_sun(settings))},
                         {"sun_path", sun_path ? json_of(*sun_path) : Json()},
                         {"path", json_list(path, describe_segment)},
                         {"ray", describe(probe.ray)}});
}

}  // namespace gnomon
