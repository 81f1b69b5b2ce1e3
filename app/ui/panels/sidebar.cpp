#include <algorithm>
#include <cmath>

#include "app/ui/kit/icons.h"
#include "app/ui/kit/system_text.h"
#include "app/ui/kit/widgets.h"
#include "app/ui/panels/panels.h"
#include "app/ui/state/kernel_actions.h"

namespace gnomon {
namespace {

using kit::Icon;
using kit::px;
namespace color = kit::color;

constexpr float rail_width = 56;

struct Tab {
    const char* name;
    Icon icon;
    std::string_view help;
    std::vector<void (*)(const Ui&)> panels;
};

const std::vector<Tab>& all_tabs() {
    static const std::vector<Tab> tabs = {
        {"Scene", Icon::page, "Opening and saving, and what the model holds.", {draw_file_panel, draw_model_panel}},
        {"Objects", Icon::cube, "Find, hide and move the objects, and edit their materials.", {draw_outline_panel}},
        {"Camera",
         Icon::camera,
         "Where it stands, plans and sections, measuring, and named cameras.",
         {draw_camera_panel, draw_drawing_panel, draw_cameras_panel}},
        {"View",
         Icon::half_moon,
         "What the picture shows, and how bright.",
         {draw_transport_panel, draw_view_panel, draw_bias_panel}},
        {"Lights",
         Icon::bulb,
         "The lights, the sky and the ground.",
         {draw_lights_panel, draw_sky_panel, draw_ground_panel}},
        {"Sun",
         Icon::sunrise,
         "Hours of sun, open sky and energy, with and without an object.",
         {draw_study_panel, draw_totals_panel}},
        {"Kernel", Icon::braces, "Write a kernel of your own, and find its faults.", {draw_kernel_panel}},
        {"Probe", Icon::crosshair, "Why a pixel is lit or dark, or what your kernel did there.", {draw_probe_panel}},
        {"Audit", Icon::checklist, "Every fault of the model that spoils its shadows.", {draw_audit_panel}},
        {"Tuning",
         Icon::gauge,
         "How each kernel is launched, and what it costs.",
         {draw_kernel_times_panel, draw_sweep_panel, draw_work_group_panel, draw_profile_panel, draw_limits_panel,
          draw_frame_time_panel}},
        {"Device", Icon::chip, "The OpenCL device, and the route from it to the screen.", {draw_device_panel}},
    };
    return tabs;
}

/// In a window too short for the tabs' names, a tab shows only its icon.
bool draw_tab(const Tab& tab, float height, bool open) {
    const bool pressed = ImGui::InvisibleButton(tab.name, {px(rail_width), height});
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList* list = ImGui::GetWindowDrawList();
    if (open) {
        list->AddRectFilled(low, high, color::panel);
        list->AddRectFilled(low, {low.x + px(2), high.y}, color::accent);
    }
    const ImU32 ink = open || ImGui::IsItemHovered() ? color::text : color::dim;
    const bool has_name = height >= px(44);
    const ImVec2 middle(std::round((low.x + high.x) / 2), std::round((low.y + high.y) / 2));
    kit::draw_icon(tab.icon, {middle.x, has_name ? middle.y - px(8) : middle.y}, open ? color::accent : ink);
    if (has_name) kit::draw_text({std::round(middle.x - kit::width_of(tab.name) / 2), middle.y + px(5)}, ink, tab.name);
    kit::mark(tab.name);
    kit::tooltip(fmt::format("{}: {}", tab.name, tab.help));
    return pressed;
}

/// Puts a dot on the tab that was just drawn, if the user's kernels need attention.
void draw_kernel_badge(const Ui& ui) {
    if (const std::optional<KernelAlert> alert = kernel_alert(ui)) {
        ImGui::GetWindowDrawList()->AddCircleFilled(
            {ImGui::GetItemRectMax().x - px(10), ImGui::GetItemRectMin().y + px(10)}, px(4),
            alert->is_grave ? color::error : color::accent);
    }
}

void draw_rail(const Ui& ui) {
    const kit::Scope scope("Tabs");
    kit::Styled style;
    style.font(kit::Font::tiny).set(ImGuiStyleVar_ItemSpacing, {0, 0});
    const ImVec2 corner = ImGui::GetWindowPos();
    const float room = ImGui::GetWindowHeight();
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + px(rail_width), corner.y + room}, color::sunken);
    const float height = std::clamp(std::floor(room / static_cast<float>(all_tabs().size())), 1.0F, px(54));
    for (const Tab& tab : all_tabs()) {
        if (draw_tab(tab, height, ui.workspace.tab == tab.name)) ui.workspace.tab = tab.name;
        if (tab.icon == Icon::braces) draw_kernel_badge(ui);
    }
}

}  // namespace

void draw_sidebar(const Ui& ui) {
    draw_rail(ui);
    for (const Tab& tab : all_tabs()) {
        if (ui.workspace.tab != tab.name) continue;
        ImGui::SetCursorPos({px(rail_width), 0});
        const kit::Pane pane(tab.name, 0, {px(10), px(4)});
        for (const auto draw : tab.panels) draw(ui);
    }
}

}  // namespace gnomon
