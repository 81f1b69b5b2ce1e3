#include <array>

#include "app/ui/kit/drawing.h"
#include "app/ui/kit/system_text.h"
#include "app/ui/overlays/overlays.h"
#include "app/ui/state/actions.h"
#include "engine/render/film/plan_marks.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

/// Outlines the section plane with a rectangle around the scene's bounds, projected onto the plane.
void draw_plane(const dvec3& middle, const dvec3& normal, const Projection& projection, const Ui& ui) {
    const Axes axes = axes_of({dvec3(0), normal, ui.settings.lighting.zenith});
    const dvec3 half = 0.53 * (ui.bounds.max - ui.bounds.min);
    const dvec3 x = glm::dot(half, glm::abs(axes.right)) * axes.right;
    const dvec3 y = glm::dot(half, glm::abs(axes.up)) * axes.up;
    draw_path(projection, std::array{middle - x - y, middle + x - y, middle + x + y, middle - x + y, middle - x - y},
              color::accent);
}

void draw_scale_bar(const PlanMarks::ScaleBar& scale, const dvec2& corner) {
    const auto edge = [&](int part, float y) {
        return kit::point_of(corner + dvec2(std::round(scale.pixels * part / scale.parts), px(y)));
    };
    for (int part = 0; part < scale.parts; ++part)
        ImGui::GetWindowDrawList()->AddRectFilled(edge(part, 20), edge(part + 1, 26),
                                                  part % 2 == 0 ? color::text : color::faint);
    kit::draw_text(edge(0, 0), color::text, "0");
    const ImVec2 end = edge(scale.parts, 0);
    kit::draw_text({end.x - kit::width_of(scale.label), end.y}, color::text, scale.label);
}

void draw_north_arrow(const dvec2& north, const dvec2& middle) {
    const auto at = [&](const dvec2& corner) { return kit::point_of(middle + double{px(14)} * corner); };
    const auto [left, right] = north_arrow(north);
    ImGui::GetWindowDrawList()->AddTriangleFilled(at(left[0]), at(left[1]), at(left[2]), color::text);
    ImGui::GetWindowDrawList()->AddTriangleFilled(at(right[0]), at(right[2]), at(right[1]), color::faint);
    const dvec2 letter = middle + double{px(21)} * north - dvec2(kit::width_of("N"), ImGui::GetFontSize()) / 2.0;
    kit::draw_text(kit::point_of(glm::round(letter)), color::text, "N");
}

}  // namespace

void draw_section_gizmo(const Ui& ui) {
    Section section = ui.settings.camera.section;
    if (!section.cuts() || ui.bounds.empty()) return;
    const Projection projection(ui.settings.camera, ui.picture);
    const dvec3 normal = glm::normalize(section.normal);
    const auto on_plane = [&](const dvec3& point) { return point - glm::dot(point - section.point, normal) * normal; };
    dvec3 handle = on_plane(ui.bounds.center());
    draw_plane(handle, normal, projection, ui);
    if (!projection.project_if_visible(handle)) handle = on_plane(ui.settings.camera.target);
    const std::optional<dvec2> place = projection.project_if_visible(handle);
    if (!place) return;

    const double pixel = projection.pixel_size_at(projection.depth_of(handle));
    dvec2 slope = projection.project(handle + pixel * normal) - *place;
    // In a plan view the normal points at the eye, so there a drag upward raises the plane.
    if (glm::length(slope) < 0.25) slope = {0, -2};
    const dvec2 heading = glm::normalize(slope);
    const kit::Grip grip = kit::grip("Section", *place, {px(24), px(24)}, "Drag to slide the plane.");
    const ImU32 ink = grip.hot ? color::text : color::accent;
    kit::line(*place - double{px(26)} * heading, *place + double{px(26)} * heading, ink, 2);
    kit::dot(*place, 7, ink);
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    if (!grip.dragged_to) return;
    section.point += pixel * glm::dot(dvec2(moved.x, moved.y), heading) / glm::length(slope) * normal;
    set_section(ui, section);
    kit::tag(*place + dvec2(px(16), 0), {0, 0.5F}, ui.length_text(glm::dot(section.point, glm::abs(normal))));
}

void draw_tape(const Ui& ui) {
    if (!ui.workspace.tape) return;
    const std::vector<dvec3>& ends = *ui.workspace.tape;
    const Projection projection(ui.settings.camera, ui.picture);
    const std::optional<Segment> part = ends.size() == 2 ? projection.clipped({ends[0], ends[1]}) : std::nullopt;
    if (part) kit::line(projection.project(part->from), projection.project(part->to), color::accent, 2);
    for (const dvec3& end : ends) {
        if (const std::optional<dvec2> place = projection.project_if_visible(end)) kit::dot(*place, 4, color::accent);
    }
    if (part) {
        kit::tag(projection.project(projection.along(*part, 0.5)) - dvec2(0, px(8)), {0.5F, 1},
                 ui.length_text(glm::distance(ends[0], ends[1])));
    }
}

void draw_plan_marks(const Ui& ui) {
    const PlanMarks marks = plan_marks_for(ui.scene, ui.settings, ui.picture);
    if (!marks.scale) return;
    kit::Styled style;
    style.font(kit::Font::small);
    const double dial = marks.north ? px(60) : 0;
    const dvec2 size(dial + std::round(marks.scale->pixels) + px(24), std::max<double>(dial, px(44)));
    const dvec2 corner(px(12), ui.picture.height - px(12) - size.y);
    ImGui::GetWindowDrawList()->AddRectFilled(kit::point_of(corner), kit::point_of(corner + size),
                                              kit::faded(color::panel, 0.9F), px(6));
    if (marks.north) draw_north_arrow(*marks.north, corner + dial / 2);
    draw_scale_bar(*marks.scale, corner + dvec2(dial + px(12), std::round(size.y / 2) - px(14)));
}

}  // namespace gnomon
