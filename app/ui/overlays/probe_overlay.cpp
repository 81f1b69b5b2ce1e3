#include <array>

#include "app/ui/kit/drawing.h"
#include "app/ui/overlays/overlays.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

/// The colour of each `LineKind`, in the enumeration's order.
constexpr std::array<ImU32, 10> inks = {color::text,
                                        color::good,
                                        color::error,
                                        color::rgb(0xFFE9A8, 200),
                                        color::cool,
                                        color::rgb(0xFFE14D),
                                        color::rgb(0x5FD4F4, 110),
                                        color::rgb(0x5FD4F4),
                                        color::rgb(0xE58CFF),
                                        color::accent};

void draw_screen_line(const ScreenLine& line) {
    const ImU32 ink = inks.at(static_cast<size_t>(line.ink));
    if (!line.seen) {
        // An occluded part of a bold line is dashed faintly, to show where the line continues.
        if (line.bold) kit::dashed_line(line.from, line.to, kit::faded(ink, 0.28F));
    } else if (line.ink == LineKind::beyond_blocker || line.ink == LineKind::untraced) {
        kit::dashed_line(line.from, line.to, kit::faded(ink, line.ink == LineKind::untraced && !line.bold ? 0.5F : 1));
    } else {
        kit::line(line.from, line.to, line.bold ? ink : kit::faded(ink, 0.7F), line.bold ? 2 : 1);
    }
}

/// Outlines the pinned pixel's work-group, and points at the pixel from outside it.
void draw_work_item_marks(const KernelTrace& trace, const Pin& pin, const Ui& ui) {
    // Once the camera has moved, that pixel shows another part of the scene than the one that was probed.
    if (trace.kernel->source.includes_scene && pin.camera != ui.settings.camera) return;
    const dvec2 scale = dvec2(ui.picture.width, ui.picture.height) / dvec2(pin.picture.width, pin.picture.height);
    const auto outline = [&](const dvec2& first, const dvec2& size, ImU32 ink) {
        for (const auto& [margin, with] : {std::pair(2.0, color::shade), std::pair(1.0, ink)}) {
            ImGui::GetWindowDrawList()->AddRect(kit::point_of(glm::round(first * scale) - margin),
                                                kit::point_of(glm::round((first + size) * scale) + margin), with);
        }
    };
    const dvec2 group(trace.group.width, trace.group.height);
    outline(dvec2(trace.group_id) * group, group, color::rgb(0x40E0FF));
    outline(trace.global_id, dvec2(1), color::text);
    const dvec2 middle = (dvec2(trace.global_id) + 0.5) * scale;
    for (const dvec2& out : {dvec2(1, 0), dvec2(-1, 0), dvec2(0, 1), dvec2(0, -1)})
        kit::line(middle + out * double{px(12)}, middle + out * double{px(20)}, color::text, 1);
}

}  // namespace

void draw_probe_overlay(const Ui& ui) {
    const ProbeResult& probe = ui.probe();
    for (const ScreenLine& line : probe.sketch) draw_screen_line(line);
    if (probe.trace) return draw_work_item_marks(*probe.trace, probe.pin, ui);
    if (!probe.found) return;

    const Projection projection(ui.settings.camera, ui.picture);
    const Probe& found = *probe.found;
    for (size_t i = 1; i < probe.path.size(); ++i) {
        const std::optional<SurfaceHit>& hit = probe.path[i].hit;
        if (const std::optional<dvec2> place = hit ? projection.project_if_visible(hit->position) : std::nullopt) {
            kit::dot(*place, 3, color::accent);
            kit::tag(*place + dvec2(px(6), px(6)), {0, 0}, std::to_string(i + 1));
        }
    }
    if (const SurfaceHit* blocker = probe.blocker(ui.settings.light)) {
        if (const std::optional<dvec2> place = projection.project_if_visible(blocker->position)) {
            kit::dot(*place, 3, color::error);
            kit::tag(*place + dvec2(px(12), -px(10)), {0, 1}, blocker->name);
        }
    }
    const Camera& camera = ui.settings.camera;
    const dvec3 point = found.hit ? found.hit->position
                                  : (camera.is_orthographic() ? found.ray.origin : camera.eye) + found.ray.direction;
    if (const std::optional<dvec2> place = projection.project_if_visible(point)) {
        kit::ring(*place, 6, probe.hit_is_visible || !found.hit ? color::text : kit::faded(color::text, 0.3F));
    }
}

}  // namespace gnomon
