#include "app/ui/kit/drawing.h"
#include "app/ui/overlays/overlays.h"
#include "app/ui/overlays/probe_marks.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

void draw_marks(const Marks& marks) {
    const auto packed = [](const vec4& ink) { return kit::faded(kit::packed_color(vec3(ink)), ink.a); };
    for (const Marks::Line& line : marks.lines) kit::line(line.from, line.to, packed(line.ink), line.width);
    for (const Marks::Circle& circle : marks.circles)
        (circle.is_filled ? kit::dot : kit::ring)(circle.center, circle.radius, packed(circle.ink));
    for (const Marks::Label& label : marks.labels) kit::tag(label.position, {label.pivot.x, label.pivot.y}, label.text);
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
    draw_marks(probe_marks(probe, ui.settings, ui.picture, kit::ui_scale()));
    if (probe.trace) draw_work_item_marks(*probe.trace, probe.pin, ui);
}

}  // namespace gnomon
