#include "app/ui/overlays/overlays.h"

#include <algorithm>
#include <numbers>

#include "app/ui/kit/drawing.h"
#include "app/ui/profile/profile_views.h"
#include "engine/render/film/regions.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

bool has_inset(const Settings& settings) {
    return settings.light_inset && !settings.lighting.lights.empty();
}

void draw_grid(const Ui& ui) {
    const PassReport* pass = ui.shown_pass(ui.status.running);
    const Size traced = ui.status.frame.size;
    if (pass == nullptr || !pass->per_pixel || traced.area() == 0 || pass->group.area() == 0) return;
    const dvec2 picture(ui.picture.width, ui.picture.height);
    const dvec2 group = dvec2(pass->group.width, pass->group.height) * static_cast<double>(pass->pixel_side) * picture /
                        dvec2(traced.width, traced.height);
    // Grid lines less than 4 pixels apart would hide the picture, so a cell then spans several groups.
    const dvec2 stride = glm::ceil(4.0 / group);
    for (int axis = 0; axis < 2; ++axis) {
        const double step = stride[axis] * group[axis];
        for (int i = 1; i * step < picture[axis]; ++i) {
            dvec2 low(0);
            dvec2 high = picture;
            low[axis] = std::round(i * step);
            high[axis] = low[axis] + 1;
            ImGui::GetWindowDrawList()->AddRectFilled(kit::point_of(low), kit::point_of(high),
                                                      color::rgb(0x40E0FF, 70));
        }
    }
    std::string words = fmt::format("{}: groups of {}", pass->name, shape_text(pass->group));
    if (stride != dvec2(1)) words += fmt::format(", {:.0f} to a cell", stride.x * stride.y);
    kit::tag({picture.x / 2, picture.y - px(12)}, {0.5F, 1}, words);
}

void draw_split(const Ui& ui) {
    const Settings& settings = ui.settings;
    const dvec2 picture(ui.picture.width, ui.picture.height);
    const auto middle = [&] { return dvec2(std::round(settings.split * picture.x), picture.y / 2); };
    const kit::Grip grip = kit::grip("Split", middle(), {px(14), static_cast<float>(picture.y)}, {});
    if (grip.dragged_to) ui.set(&Settings::split, std::clamp(grip.dragged_to->x / picture.x, 0.0, 1.0));
    if (grip.hot) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

    const dvec2 knob = middle();
    const Tile inset = inset_in(ui.picture);
    const ImU32 ink = grip.hot ? color::accent : color::text;
    kit::line({knob.x, 0}, {knob.x, has_inset(settings) && knob.x > inset.x ? inset.y : picture.y}, ink, 2);
    kit::dot(knob, 12, ink);
    for (const double side : {-px(1), px(1)}) {
        ImGui::GetWindowDrawList()->AddTriangleFilled(kit::point_of(knob + side * dvec2(2, -4)),
                                                      kit::point_of(knob + side * dvec2(8, 0)),
                                                      kit::point_of(knob + side * dvec2(2, 4)), color::panel);
    }
}

void draw_inset_frame(const Ui& ui) {
    const Tile inset = inset_in(ui.picture);
    const dvec2 corner(inset.x, inset.y);
    kit::line(corner, corner + dvec2(inset.size.width, 0), color::text, 2);
    kit::line(corner, corner + dvec2(0, inset.size.height), color::text, 2);
    kit::tag(
        corner + dvec2(px(6)), {0, 0},
        kit::elided("Seen from " + light_name(ui.settings, ui.settings.light), kit::extent_of(inset.size).x - px(20)));
}

/// Calls `draw` for each part of the picture that the camera shows, clipped to it.
void within_the_cameras_view(const Ui& ui, const std::function<void()>& draw) {
    for (const Region& region : Regions(ui.settings, ui.picture, {0, ui.picture.height})) {
        if (region.view == View::light) continue;
        const Tile& part = region.pixels;
        ImGui::PushClipRect(kit::point_of({part.x, part.y}),
                            kit::point_of({part.x + part.size.width, part.y + part.size.height}), true);
        draw();
        ImGui::PopClipRect();
    }
}

}  // namespace

void draw_overlays(const Ui& ui) {
    const kit::Scope scope("Picture");
    draw_profile_overlay(ui);
    if (ui.workspace.tuning.grid_shown) draw_grid(ui);
    within_the_cameras_view(ui, [&] { draw_probe_overlay(ui); });
    if (ui.settings.view != View::light) {
        if (ui.workspace.tab == "Lights") draw_light_gizmos(ui);
        if (ui.workspace.tab == "Objects" || ui.workspace.tab == "Sun") draw_selection(ui);
        if (ui.workspace.tab == "Camera") draw_section_gizmo(ui);
        if (ui.workspace.axes_shown && !ui.settings.compare) draw_axis_gizmo(ui);
    }
    within_the_cameras_view(ui, [&] { draw_tape(ui); });
    if (ui.workspace.legend_shown) draw_plan_marks(ui);
    if (has_inset(ui.settings)) draw_inset_frame(ui);
    if (ui.settings.compare) draw_split(ui);
}

void draw_path(const Projection& projection, std::span<const dvec3> points, uint32_t ink) {
    for (size_t i = 1; i < points.size(); ++i) {
        if (const std::optional<Segment> part = projection.clipped({points[i - 1], points[i]})) {
            kit::line(projection.project(part->from), projection.project(part->to), ink, 1.2F);
        }
    }
}

std::vector<dvec3> loop_around(const dvec3& center, const dvec3& first, const dvec3& second) {
    constexpr int corners = 64;
    std::vector<dvec3> points;
    for (int i = 0; i <= corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        points.push_back(center + std::cos(angle) * first + std::sin(angle) * second);
    }
    return points;
}

}  // namespace gnomon
