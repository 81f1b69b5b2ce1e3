#include <algorithm>

#include "app/ui/cards/cards.h"
#include "app/ui/kit/drawing.h"
#include "app/ui/profile/profile_views.h"
#include "engine/render/film/legend.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

void draw_ramp(const Legend& legend, float width) {
    const float left = ImGui::GetCursorPosX();
    kit::color_bar(legend.ramp, {width, px(10)}, legend.is_banded);
    for (size_t i = 0; i < legend.ticks.size(); i += tick_stride(legend, width, kit::width_of(legend.ticks.back()))) {
        const float middle = width * static_cast<float>(i) / static_cast<float>(legend.ticks.size() - 1);
        const float label = kit::width_of(legend.ticks[i]);
        if (i > 0) ImGui::SameLine();
        ImGui::SetCursorPosX(std::round(left + std::max(std::min(middle - label / 2, width - label), 0.0F)));
        kit::text(legend.ticks[i], color::dim, kit::Font::small);
    }
}

void draw_swatch(const Legend::Swatch& swatch) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x, corner.y + px(2)}, {corner.x + px(12), corner.y + px(14)},
                                              kit::packed_color(swatch.color), px(3));
    ImGui::Dummy({px(12), px(14)});
    ImGui::SameLine();
    kit::text(kit::elided(swatch.label, px(240)), color::text, kit::Font::small);
}

void draw_legend_card(const Legend& legend, bool names_light, bool on_the_right, const Ui& ui) {
    const ImVec2 picture = kit::extent_of(ui.picture);
    const float margin = px(12);
    const kit::Card card(on_the_right ? "right legend" : "left legend",
                         {on_the_right ? picture.x - margin : margin, margin}, {on_the_right ? 1.0F : 0.0F, 0},
                         {picture.x - 2 * margin, picture.y - 2 * margin}, true);
    kit::Styled style;
    style.font(kit::Font::small).set(ImGuiStyleVar_ItemSpacing, {px(6), px(4)});
    kit::text(kit::elided(legend.title, px(340)), color::text, kit::Font::heading);
    kit::mark(on_the_right ? "Legend/Right" : "Legend/Left");
    const float width =
        std::max({px(legend.is_banded ? 290 : 170), ImGui::GetItemRectSize().x, kit::width_of(legend.note)});
    if (names_light && !ui.settings.lighting.lights.empty()) {
        kit::text(kit::elided("Light: " + light_name(ui.settings, ui.settings.light), width), color::dim,
                  kit::Font::small);
    }
    if (!legend.place.empty()) kit::text(legend.place, color::dim, kit::Font::small);
    if (!legend.note.empty()) kit::text(legend.note, color::dim, kit::Font::small);
    if (!legend.ramp.empty()) draw_ramp(legend, width);
    for (const Legend::Swatch& swatch : legend.swatches) draw_swatch(swatch);
}

void draw_legend(View view, bool on_the_right, const Settings& settings, const Ui& ui) {
    const Legend legend = legend_for(view, settings, ui.scene, ui.bounds, ui.status.blockers, ui.status.frame.summary);
    // A finished picture needs a legend only for the marks of its faulty pixels.
    if ((view == View::shaded || view == View::kernel) && !settings.compare && legend.swatches.empty()) return;
    draw_legend_card(legend, is_about_one_light(view), on_the_right, ui);
}

}  // namespace

void draw_legends(const Ui& ui) {
    if (const std::optional<Legend> legend = profile_legend(ui)) return draw_legend_card(*legend, false, false, ui);
    const Settings settings = with_running_kernel(ui.settings, ui.status.kernels);
    draw_legend(settings.view, false, settings, ui);
    if (settings.compare) draw_legend(*settings.compare, true, settings, ui);
}

}  // namespace gnomon
