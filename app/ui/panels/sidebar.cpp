#include <cmath>

#include "app/ui/kit/widgets.h"
#include "app/ui/panels/panels.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

constexpr float margin = 16;

struct Tab {
    const char* name;
    std::string_view help;
    std::vector<void (*)(const Ui&)> panels;
};

const std::vector<Tab>& all_tabs() {
    static const std::vector<Tab> tabs = {
        {"Scene",
         "Opening and saving, the model and the camera.",
         {draw_file_panel, draw_model_panel, draw_camera_panel}},
        {"Objects",
         "Find, hide and move the objects, and edit their materials.",
         {draw_outline_panel, draw_material_panel, draw_edits_panel}},
        {"View", "What the picture shows, and how bright.", {draw_transport_panel, draw_view_panel, draw_bias_panel}},
        {"Lights", "The lights, the sky and the ground.", {draw_lights_panel, draw_sky_panel, draw_ground_panel}},
        {"Probe", "Why a pixel is lit or dark.", {draw_probe_panel}},
        {"Tuning",
         "How each kernel is launched, and what it costs.",
         {draw_sweep_panel, draw_work_group_panel, draw_timing_panel}},
        {"Device", "The OpenCL device, and the route from it to the screen.", {draw_device_panel}},
    };
    return tabs;
}

/// A sundial's blade and its shadow.
void draw_emblem() {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const auto at = [&](float x, float y) { return ImVec2(corner.x + px(x), corner.y + px(y)); };
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddTriangleFilled(at(0, 16), at(12, 16), at(23, 21), color::faint);
    list->AddTriangleFilled(at(0, 16), at(12, 0), at(12, 16), color::accent);
    ImGui::Dummy({px(22), px(20)});
}

void draw_header(const Ui& ui) {
    ImGui::SetCursorPos({px(margin), px(14)});
    draw_emblem();
    ImGui::SameLine();
    kit::text("Gnomon", color::text, kit::Font::title);
    ImGui::SameLine(0, px(margin));
    const float room = ImGui::GetContentRegionAvail().x - px(margin);
    const std::string name = kit::fitted(scene_name(ui.scene), room);
    ImGui::SetCursorPos({ImGui::GetCursorPosX() + room - kit::width_of(name), px(17)});
    kit::text(name, color::dim);
    kit::tooltip(ui.scene.file.string());
}

bool draw_tab(const Tab& tab, float width, bool open) {
    const bool pressed = ImGui::InvisibleButton(tab.name, {width, px(32)});
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddText(
        {std::round(low.x + (width - kit::width_of(tab.name)) / 2), low.y + (px(30) - ImGui::GetFontSize()) / 2},
        open || ImGui::IsItemHovered() ? color::text : color::dim, tab.name);
    if (open) list->AddRectFilled({low.x + px(4), high.y - px(2)}, {high.x - px(4), high.y}, color::accent);
    kit::mark(tab.name);
    kit::tooltip(tab.help);
    return pressed;
}

void draw_tabs(const Ui& ui) {
    const kit::Scope scope("Tabs");
    kit::Styled style;
    style.font(kit::Font::small);
    const float top = px(44);
    const ImVec2 corner = ImGui::GetWindowPos();
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x, top + px(32) - px(1)},
                                              {corner.x + ImGui::GetWindowWidth(), top + px(32)}, color::line);
    float spare = ImGui::GetWindowWidth() - 2 * px(margin - 4);
    for (const Tab& tab : all_tabs()) spare -= kit::width_of(tab.name);
    float x = px(margin - 4);
    for (const Tab& tab : all_tabs()) {
        const float width = kit::width_of(tab.name) + std::max(0.0F, spare) / static_cast<float>(all_tabs().size());
        ImGui::SetCursorPos({std::round(x), top});
        if (draw_tab(tab, width, ui.workspace.tab == tab.name)) ui.workspace.tab = tab.name;
        x += width;
    }
}

}  // namespace

void draw_sidebar(const Ui& ui) {
    draw_header(ui);
    draw_tabs(ui);
    for (const Tab& tab : all_tabs()) {
        if (ui.workspace.tab != tab.name) continue;
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(margin), px(4)});
        kit::begin_padded_child(tab.name, {0, 0});
        ImGui::PopStyleVar();
        for (const auto draw : tab.panels) draw(ui);
        ImGui::Dummy({0, px(4)});
        ImGui::EndChild();
    }
}

}  // namespace gnomon
