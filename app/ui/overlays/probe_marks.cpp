#include "app/ui/overlays/probe_marks.h"

#include <algorithm>
#include <array>

#include "app/ui/kit/drawing.h"
#include "app/ui/state/ui.h"

namespace gnomon {
namespace {

namespace color = kit::color;

/// The colour of each `LineKind`, in the enumeration's order.
constexpr std::array<ImU32, 11> inks = {color::text,
                                        color::good,
                                        color::error,
                                        color::rgb(0xFFE9A8, 200),
                                        color::cool,
                                        color::rgb(0xFFE14D),
                                        color::rgb(0x5FD4F4, 110),
                                        color::rgb(0x5FD4F4),
                                        color::rgb(0xE58CFF),
                                        color::accent,
                                        color::rgb(0xFF4FD8)};

vec4 mark_ink(ImU32 ink, float opacity = 1) {
    const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(ink);
    return {parts.x, parts.y, parts.z, parts.w * opacity};
}

void add_dashes(Marks& marks, const ScreenLine& line, const vec4& ink) {
    const double length = glm::distance(line.from, line.to);
    const double period = 9 * marks.scale;
    for (int dash = 0; dash * period < length; ++dash) {
        const double end = std::min(length, (dash + 0.55) * period);
        marks.lines.push_back({glm::mix(line.from, line.to, dash * period / length),
                               glm::mix(line.from, line.to, end / length), ink, 1.2F});
    }
}

void add_screen_line(Marks& marks, const ScreenLine& line) {
    const ImU32 ink = inks.at(static_cast<size_t>(line.ink));
    if (!line.seen) {
        // An occluded part of a bold line is dashed faintly, to show where the line continues.
        if (line.bold) add_dashes(marks, line, mark_ink(ink, 0.28F));
    } else if (line.ink == LineKind::beyond_blocker || line.ink == LineKind::untraced) {
        add_dashes(marks, line, mark_ink(ink, line.ink == LineKind::untraced && !line.bold ? 0.5F : 1));
    } else {
        marks.lines.push_back({line.from, line.to, mark_ink(ink, line.bold ? 1 : 0.7F), line.bold ? 2.0F : 1.0F});
    }
}

}  // namespace

Marks probe_marks(const ProbeResult& probe, const Settings& settings, Size picture, double scale) {
    Marks marks{scale};
    for (const ScreenLine& line : probe.sketch) add_screen_line(marks, line);
    if (!probe.found) return marks;

    const Camera& camera = settings.camera;
    const Projection projection(camera, picture);
    for (size_t i = 1; i < probe.path.size(); ++i) {
        const std::optional<SurfaceHit>& hit = probe.path[i].hit;
        if (const std::optional<dvec2> place = hit ? projection.project_if_visible(hit->position) : std::nullopt) {
            marks.circles.push_back({*place, 3, mark_ink(color::accent), true});
            marks.labels.push_back({*place + 6 * scale, {0, 0}, std::to_string(i + 1)});
        }
    }
    if (const SurfaceHit* blocker = probe.blocker(settings.light)) {
        if (const std::optional<dvec2> place = projection.project_if_visible(blocker->position)) {
            marks.circles.push_back({*place, 3, mark_ink(color::error), true});
            marks.labels.push_back({*place + scale * dvec2(12, -10), {0, 1}, blocker->name});
        }
    }
    if (const ProbedLight* light = probe.light(settings.light); light != nullptr && light->gap) {
        if (const std::optional<dvec2> place = projection.project_if_visible(light->gap->sides[0].position))
            marks.labels.push_back({*place + scale * dvec2(12, -10), {0, 1}, "gap"});
    }
    const Probe& found = *probe.found;
    const dvec3 point = found.hit ? found.hit->position
                                  : (camera.is_orthographic() ? found.ray.origin : camera.eye) + found.ray.direction;
    if (const std::optional<dvec2> place = projection.project_if_visible(point))
        marks.circles.push_back(
            {*place, 6, mark_ink(color::text, probe.hit_is_visible || !found.hit ? 1 : 0.3F), false});
    return marks;
}

void add_verdict_label(Marks& marks, const ProbeResult& probe, const Settings& settings, Size picture) {
    const ProbedLight* light = probe.light(settings.light);
    if (light == nullptr) return;
    const SurfaceHit& hit = *probe.found->hit;
    const std::optional<dvec2> place = Projection(settings.camera, picture).project_if_visible(hit.position);
    if (!place) return;
    const std::string verdict = fmt::format("{}: {}{}", light_name(settings, light->index), light->label,
                                            light->blocker ? " by " + light->blocker->name : "");
    // The two lines go above a point that is near the bottom.
    const double top = place->y + (place->y + 64 * marks.scale < picture.height ? 14 : -58) * marks.scale;
    marks.labels.push_back({{place->x, top}, {0.5F, 0}, hit.name});
    marks.labels.push_back({{place->x, top + 22 * marks.scale}, {0.5F, 0}, verdict});
}

}  // namespace gnomon
