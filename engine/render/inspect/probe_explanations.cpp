#include "engine/render/inspect/probe_explanations.h"

#include "engine/scene/light_kinds.h"
#include "engine/scene/units.h"

namespace gnomon {
namespace {

std::string explain_blocker(const Probe& probe, const SurfaceHit& hit, const SurfaceHit& blocker,
                            const dvec3& direction, bool has_bias, Unit unit) {
    if (!blocker.object) return "The light is under the ground plane.";
    const double rise = std::abs(glm::dot(blocker.position - hit.position, probe.geometric_normal));
    const bool is_flush = rise < 1e-4 * hit.distance;
    if (is_flush && has_bias && blocker.object == hit.object)
        return "The surface shadows itself, as the fixed bias is too small.";
    if (hit.triangle && blocker.triangle == hit.triangle) {
        return is_flush && glm::dot(probe.geometric_normal, direction) > 0
                   ? "The triangle shadows itself. That is a rounding fault of Gnomon's, and not the model's; please "
                     "report it."
                   : "The light grazes this triangle from behind, though its smooth normal faces it.";
    }
    if (is_flush) {
        return fmt::format("\"{}\" lies only {} above this surface, so one of the two is probably a doubled face.",
                           blocker.name, length_text(rise, unit, 3));
    }
    if (blocker.object == hit.object)
        return fmt::format("Another part of the same object is in the way, {} from here.",
                           length_text(blocker.distance, unit));
    return fmt::format("\"{}\" is in the way, {} from here.", blocker.name, length_text(blocker.distance, unit));
}

std::string explain_crossings(const std::vector<Crossing>& crossings) {
    vec3 left(1);
    for (const Crossing& crossing : crossings) left *= crossing.transmittance;
    const std::string others = crossings.size() > 1 ? fmt::format(" and {} more", crossings.size() - 1) : "";
    return fmt::format("{:.3g}% of it comes through \"{}\"{}{}.", 100 * (left.r + left.g + left.b) / 3,
                       crossings.front().surface.name, others,
                       others.empty()          ? ""
                       : crossings.size() == 2 ? " surface"
                                               : " surfaces");
}

std::string explain_light(const ProbedLight& probed, Unit unit) {
    if (const std::optional<Gap>& gap = probed.gap) {
        const auto& [first, second] = gap->sides;
        return fmt::format("The light comes through a gap of {} between {}.", length_text(gap->width, unit, 2),
                           first.object == second.object ? fmt::format("two parts of \"{}\"", first.name)
                                                         : fmt::format("\"{}\" and \"{}\"", first.name, second.name));
    }
    if (!probed.crossings.empty()) return explain_crossings(probed.crossings);
    return probed.visible_fraction < 1 ? "The light's middle is seen, but not all of it." : "Nothing is in the way.";
}

}  // namespace

std::string explain(const Probe& probe, const DoubledFace& doubled, Unit unit) {
    const std::string twin = probe.hit && doubled.twin.object == probe.hit->object
                                 ? "another face of the same object"
                                 : fmt::format("\"{}\"", doubled.twin.name);
    if (doubled.offset == 0) return fmt::format("This is a doubled face: {} lies exactly on it.", twin);
    return fmt::format("This is probably a doubled face: {} lies only {} from it.", twin,
                       length_text(doubled.offset, unit, 2));
}

std::string explain(const Probe& probe, const ProbedLight& probed, const Light& light, bool has_bias, Unit unit) {
    if (!probe.hit) return "Nothing is hit here.";
    if (probed.blocker)
        return explain_blocker(probe, *probe.hit, *probed.blocker, probed.ray.direction, has_bias, unit);
    if (probed.verdict == Verdict::lit) {
        const std::string cause = explain_light(probed, unit);
        return probe.doubled_face ? cause + ' ' + probe.doubled_face->explanation : cause;
    }
    if (probed.verdict == Verdict::outside_cone) return std::string(info_of(light.kind).why_unlit);
    if (glm::dot(probe.geometric_normal, probed.ray.direction) > 0) {
        return "The triangle faces the light, but the normals that the file gives it point away.";
    }
    return "The light is on the other side of this surface.";
}

std::string explain(const ProbedSky& sky, const Settings& settings) {
    if (sky.verdict == SkyVerdict::faces_away) return "This surface faces the ground.";
    if (sky.verdict == SkyVerdict::open) return "Nothing hides the sky.";
    const double hidden = 100 * (1 - sky.visible_fraction / sky.unoccluded_fraction);
    const bool shows =
        settings.transport.mode == Mode::path || settings.transport.environment_shadows == EnvironmentShadows::on;
    return fmt::format("{:.0f}% of the sky that this surface faces is hidden{}.{}", hidden,
                       sky.blocker ? fmt::format(", most of all by \"{}\"", sky.blocker->name) : " by glass",
                       shows ? "" : " Direct mode shows that only with environment shadows on.");
}

}  // namespace gnomon
